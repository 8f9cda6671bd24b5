"""Cuts a record down to what players may know. It is done as the event is written, so a later reveal
does not put a name to earlier deeds."""

from collections.abc import Iterator, Set
from typing import Any

from rules.records import Line, Record, Throw, Who


def named_in(value: Any) -> Iterator[str]:
    """The refs that a record, or any part of one, would name."""
    match value:
        case Who():
            yield value.who
        case Line():
            yield from named_in(tuple(value.args.values()))
        case Throw():
            yield value.who
            yield from named_in((value.label, *value.notes))
        case Record():
            yield from named_in((value.title, *value.entries))
        case tuple():
            for part in value:
                yield from named_in(part)


def told_of(record: Record) -> set[str]:
    """The refs whose sheets a record tells of."""
    parts = [record.title, *record.entries]
    notes = [note for part in parts if isinstance(part, Throw) for note in part.notes]
    return {ref for part in (*parts, *notes) for ref in part.about}


def public_part(record: Record, hidden: Set[str], closed: Set[str]) -> Record | None:
    """`hidden` things are not known to exist; `closed` ones are, but their sheets are not.

    None if nothing is left for players.
    """
    if not hidden and not closed:
        return record
    private = {*hidden, *closed}

    def masked(value: Any) -> Any:
        match value:
            case Who() if value.who in hidden:
                return Who(who="")
            case Line():
                return Line(key=value.key, args={name: masked(arg) for name, arg in value.args.items()})
            case tuple():
                return tuple(map(masked, value))
        return value

    def line(whole: Line) -> Line | None:
        names = set(named_in(whole))
        return None if private.intersection(whole.about) or (names and names <= hidden) else masked(whole)

    def throw(whole: Throw) -> Throw | None:
        if whole.who in hidden:
            return None
        if private.intersection(whole.about):
            return whole.but(label=masked(whole.label), value=None, notes=(), about=())
        return whole.but(label=masked(whole.label), notes=tuple(filter(None, map(line, whole.notes))))

    title = line(record.title)
    entries = [
        part for each in record.entries if (part := throw(each) if isinstance(each, Throw) else line(each))
    ]
    if not title and not entries:
        return None
    public = Record(title=title or Line(key="something"), entries=tuple(entries))
    # An event among hidden things alone must not even show that it happened.
    return public if not hidden or any(named_in(public)) else None
