"""Each row's exact chance, the faults in a table's numbering, and renumbering to mend them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from rules.tables.table import MOST_SIDES, Row, Table, span_name
from rules.tables.totals import Totals, one_die, totals_of
from rules.translation import _


class Fault(NamedTuple):
    row: int | None  # its place in the table, from 0; None for a gap
    reason: str


def _places(row: Row, totals: Sequence[int]) -> range:
    return range(bisect_left(totals, row.low), bisect_right(totals, row.high))


def _shares(table: Table, dice: Totals) -> tuple[list[list[int]], list[int]]:
    """The places among the totals that each row wins, and those that none does."""
    free = list(range(len(dice.totals)))
    shares = []
    for row in table.rows:
        places = _places(row, dice.totals)
        won = slice(bisect_left(free, places.start), bisect_left(free, places.stop))
        shares.append(free[won])
        del free[won]
    return shares, free


def covered(table: Table) -> dict[int, int]:
    """The totals that find a row, with the ways of rolling each."""
    dice = totals_of(table.dice)
    return {dice.totals[place]: dice.ways[place] for share in _shares(table, dice)[0] for place in share}


def chances(table: Table) -> list[Fraction]:
    """By row. The first matching row wins, and a gap is rolled again."""
    dice = totals_of(table.dice)
    ways = [sum(dice.ways[place] for place in share) for share in _shares(table, dice)[0]]
    whole = sum(ways) or 1
    return [Fraction(way, whole) for way in ways]


def _listed(places: Iterable[int], totals: Sequence[int]) -> str:
    runs = [
        [place for _index, place in run]
        for _step, run in groupby(enumerate(places), lambda at: at[1] - at[0])
    ]
    names = [span_name(totals[run[0]], totals[run[-1]]) for run in runs[:8]]
    return ", ".join([*names, "…"] if len(runs) > 8 else names)


def faults(table: Table) -> Iterator[Fault]:
    dice = totals_of(table.dice)
    shares, gaps = _shares(table, dice)
    if gaps:
        reason = _("No row has {numbers}, so that is rolled again.")
        yield Fault(None, reason.format(numbers=_listed(gaps, dice.totals)))
    for index, (row, share) in enumerate(zip(table.rows, shares, strict=True)):
        places = _places(row, dice.totals)
        facts = {"row": index + 1, "numbers": row.numbers, "dice": table.dice}
        if not places:
            yield Fault(index, _("Row {row} never comes up: {dice} cannot roll {numbers}.").format_map(facts))
        elif not share:
            yield Fault(index, _("Row {row} never comes up: an earlier row has {numbers}.").format_map(facts))
        elif len(share) < len(places):
            lost = _listed(sorted(set(places) - set(share)), dice.totals)
            yield Fault(
                index,
                _("Row {row} overlaps an earlier row, which wins on {lost}.").format(
                    row=index + 1, lost=lost
                ),
            )
        elif row.low < dice.totals[0] or row.high > dice.totals[-1]:
            yield Fault(
                index, _("Row {row} has {numbers}, which runs past what {dice} can roll.").format_map(facts)
            )


def renumbered(table: Table) -> Table:
    """Every row in order and within reach, with no gap or overlap.

    Ranges and curves keep their dice. A list of single numbers gets one die with a side for each row.
    """
    dice = totals_of(table.dice)
    totals, rows = dice.totals, sorted(table.rows, key=lambda row: row.low)
    widths = [len(_places(row, totals)) or min(max(row.high - row.low + 1, 1), len(totals)) for row in rows]
    room = len(totals) if len(set(dice.ways)) > 1 and len(rows) <= len(totals) else sum(widths)
    if any(row.high > row.low for row in rows) and len(rows) <= len(totals):
        room = len(totals)
    room = min(room, MOST_SIDES)
    if room != sum(widths):
        widths = _stretched(rows, totals, room)
    written = table.dice
    if room != len(totals):
        written, totals = one_die(1, room), range(1, room + 1)
    fitted, start = [], 0
    for row, width in zip(rows, widths, strict=True):
        fitted.append(Row(low=totals[start], high=totals[start + width - 1], text=row.text))
        start += width
    return table.but(dice=written, rows=fitted)


def _stretched(rows: Sequence[Row], totals: Sequence[int], room: int) -> list[int]:
    """Widths that fill the room: each row ends where it did, as far as leaves the others a number."""
    widths, start = [], 0
    for index, row in enumerate(rows):
        after = len(rows) - index - 1
        end = min(max(_places(row, totals).stop, start + 1), room - after) if after else room
        widths.append(end - start)
        start = end
    return widths
