"""Differences between two texts, and the merge of two edits of one."""

import re
from collections.abc import Hashable, Sequence
from itertools import accumulate
from typing import NamedTuple

lazy from rapidfuzz.distance import Indel

_TOKEN = re.compile(r"\w+|\s+|.")
# Comparing takes a bit of memory for each pair of tokens. Past this, a stretch counts as wholly replaced.
MOST_PAIRS = 10**8


class Edit(NamedTuple):
    """old[start:end] became new[new_start:new_end]."""

    start: int
    end: int
    new_start: int
    new_end: int


def edits(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Edit]:
    if len(old) * len(new) > MOST_PAIRS:
        return [Edit(0, len(old), 0, len(new))]
    found: list[Edit] = []
    for step in Indel.opcodes(old, new):
        if step.tag == "equal":
            continue
        edit = Edit(step.src_start, step.src_end, step.dest_start, step.dest_end)
        if found and found[-1].end == edit.start:
            edit = found.pop()._replace(end=edit.end, new_end=edit.new_end)
        found.append(edit)
    return found


def _in_characters(old: list[str], new: list[str]) -> list[Edit]:
    def starts(pieces: list[str]) -> list[int]:
        return list(accumulate(map(len, pieces), initial=0))

    was, now = starts(old), starts(new)
    return [Edit(was[a], was[b], now[c], now[d]) for a, b, c, d in edits(old, new)]


def word_edits(old: str, new: str) -> list[Edit]:
    """Changed lines are compared word by word. Positions count characters."""
    found = []
    for start, end, new_start, new_end in _in_characters(old.splitlines(True), new.splitlines(True)):
        words = _in_characters(_TOKEN.findall(old[start:end]), _TOKEN.findall(new[new_start:new_end]))
        found += [Edit(start + a, start + b, new_start + c, new_start + d) for a, b, c, d in words]
    return found


def merged[T: Hashable](base: Sequence[T], mine: Sequence[T], theirs: Sequence[T]) -> list[T] | None:
    """Both sets of edits, or None if they overlap."""
    changes = {
        (edit.start, edit.end, tuple(side[edit.new_start : edit.new_end]))
        for side in (mine, theirs)
        for edit in edits(base, side)
    }
    result: list[T] = []
    done, last = 0, None
    for start, end, rows in sorted(changes, key=lambda change: change[:2]):
        if start < done or (start, end) == last:
            return None
        result += [*base[done:start], *rows]
        done, last = end, (start, end)
    return [*result, *base[done:]]
