"""What happened, as data. The log stores these, and a game's words turn them into sentences."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from rules.dice import Die
from rules.rolls import Result
from rules.sheets import Character
from rules.values import Value


class Term(Value):
    """One of the game's words by key, or a field's title, to be translated when shown."""

    term: str


class Who(Value):
    """A character, named when shown and only to those who may know the name."""

    who: str


class Line(Value):
    """A phrase, by its key in the game's words, with the values that fill it."""

    key: str
    args: dict[str, int | str | Term | Who | Line | tuple[int | str | Term | Who | Line, ...]] = {}
    # The characters whose sheets this tells of. If one is an NPC, only narrators get the line.
    about: tuple[str, ...] = ()


class Throw(Value):
    """One character's dice. Players see an NPC's label, dice and outcome, but not its value or notes."""

    who: str
    label: Line
    dice: tuple[Die, ...]
    outcome: str
    value: int | None = None
    notes: tuple[Line, ...] = ()
    about: tuple[str, ...] = ()


class Record(Value):
    title: Line  # everyone who sees the event sees this, so it holds nothing from an NPC's sheet
    entries: tuple[Throw | Line, ...] = ()


def _plain(value: Any) -> Any:
    if isinstance(value, Character):
        return Who(who=value.ref)
    if isinstance(value, Fraction):
        return percent(value)
    return tuple(map(_plain, value)) if isinstance(value, list | tuple) else value


def announce(key: str, /, **args: Any) -> Line:
    """A line that the whole table may hear, even about an NPC."""
    return Line(key=key, args={name: _plain(value) for name, value in args.items()})


def say(key: str, /, **args: Any) -> Line:
    """A line that tells of the sheet of `who`, or of each character in `about=[...]`."""
    about = args.pop("about", [args["who"]] if "who" in args else [])
    return announce(key, **args).but(about=[character.ref for character in about])


def term(key: str) -> Term:
    return Term(term=key)


def thrown(
    who: Character[Any] | None,
    label: Line | str,
    result: Result,
    notes: Iterable[Line] = (),
    against: Sequence[Character[Any]] = (),
) -> Throw:
    """Record a result. `against` lists others whose numbers went into its value or notes."""
    return Throw(
        who=who.ref if who else "",
        label=Line(key=label) if isinstance(label, str) else label,
        dice=result.dice,
        outcome=result.outcome,
        value=result.value,
        notes=tuple(notes),
        about=tuple(character.ref for character in (who, *against) if character),
    )


def percent(chance: Fraction | float) -> str:
    """A chance in whole percent, never rounded to look certain or impossible."""
    whole = int(chance * 100 + Fraction(1, 2))
    if whole == 0 and chance > 0:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 else f"{whole}%"
