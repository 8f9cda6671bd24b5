"""Before and after values of JSON data, field by field, with list items found by their ids.

A change is {"path": [...], "before": ..., "after": ...}; a side is left out where nothing was there.
A step of a path is a key, or {"id": ..., "at": position} for a list item.
"""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

Change = dict[str, Any]
_NOTHING: Any = object()


class Overtaken(Exception):
    """A value is no longer what the change expects."""

    def __init__(self, change: Change) -> None:
        self.change = change


def _ids(value: Any) -> list[str] | None:
    if isinstance(value, list) and all(isinstance(row, dict) and "id" in row for row in value):
        ids = [row["id"] for row in value]
        return ids if len(set(ids)) == len(ids) else None
    return None


def differences(before: Any, after: Any, path: tuple[Any, ...] = ()) -> Iterator[Change]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in {**before, **after}:
            yield from differences(before.get(key, _NOTHING), after.get(key, _NOTHING), (*path, key))
        return
    old, new = _ids(before), _ids(after)
    if (
        old is not None
        and new is not None
        and [id for id in old if id in new] == [id for id in new if id in old]
    ):
        # Removals go last to first and additions first to last, so that positions hold in either direction.
        for at in reversed(range(len(old))):
            if old[at] not in new:
                yield from differences(before[at], _NOTHING, (*path, {"id": old[at], "at": at}))
        for at, id in enumerate(new):
            was = before[old.index(id)] if id in old else _NOTHING
            yield from differences(was, after[at], (*path, {"id": id, "at": at}))
        return
    sides = {"before": before, "after": after}
    yield {"path": list(path), **{side: value for side, value in sides.items() if value is not _NOTHING}}


def _place(holder: Any, step: Any) -> Any:
    """The key or index of a step in its holder, if it is there."""
    if isinstance(step, dict):
        ids = _ids(holder) or []
        return ids.index(step["id"]) if step["id"] in ids else None
    return step if isinstance(holder, dict) and step in holder else None


def _move(data: Any, change: Change, start: str, end: str) -> None:
    *route, last = change["path"]
    holder = data
    for step in route:
        if (place := _place(holder, step)) is None:
            raise Overtaken(change)
        holder = holder[place]
    place = _place(holder, last)
    now = _NOTHING if place is None else holder[place]
    if not isinstance(holder, list if isinstance(last, dict) else dict) or now != change.get(start, _NOTHING):
        raise Overtaken(change)
    if end not in change:
        del holder[place]
    elif place is None and isinstance(holder, list):
        holder.insert(last["at"], deepcopy(change[end]))
    else:
        holder[last if place is None else place] = deepcopy(change[end])


def applied(data: Any, changes: list[Change]) -> Any:
    """A copy with the changes made, if each field still holds its before value."""
    data = deepcopy(data)
    for change in changes:
        _move(data, change, "before", "after")
    return data


def reverted(data: Any, changes: list[Change]) -> Any:
    """A copy with the changes taken back, if each field still holds its after value."""
    data = deepcopy(data)
    for change in reversed(changes):
        _move(data, change, "after", "before")
    return data
