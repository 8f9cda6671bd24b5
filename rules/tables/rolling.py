"""Rolling on a table, whole or a step at a time."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rules import notation
from rules.dice import Dice, Die, TypedDice
from rules.errors import Refusal
from rules.tables.calls import CALL, Shelf, call_in
from rules.tables.chances import covered
from rules.tables.table import Row, Table
from rules.tables.totals import roll_total
from rules.translation import _

MOST_CALLS = 100
MOST_DICE = 1000
LONGEST_RESULT = 8000

_REROLLS = 20
_MARKED = re.compile(
    rf"{CALL.pattern}|`dice(?:-mod)?: ?(?P<dice>[^`|\\]{{1,200}})[^`]{{0,100}}`|`(?P<literal>[^`]{{1,300}})`"
)


class Landing(NamedTuple):
    total: int
    dice: tuple[Die, ...]
    row: Row


class Outcome(NamedTuple):
    total: int
    dice: tuple[Die, ...]  # the table's own, without those of its row
    row: Row
    text: str


def land(table: Table, dice: Dice) -> Landing:
    """Roll the table's dice until they find a row."""
    for _attempt in range(_REROLLS):
        first = len(dice.rolled)
        total = roll_total(table.dice, dice)
        if row := table.row_at(total):
            return Landing(total, tuple(dice.rolled[first:]), row)
        dice.drop(range(first, len(dice.rolled)))
        if not (ways := covered(table)):
            raise Refusal(_("No row of that table can come up on {dice}.").format(dice=table.dice))
    # The table is nearly all gaps. Choosing among the totals that remain gives the same odds.
    total = dice.chance.choices(list(ways), list(ways.values()))[0]
    row = table.row_at(total)
    assert row
    return Landing(total, (), row)


def total_of(table: Table, faces: Iterable[int]) -> int:
    """What the table's dice come to when they show these faces."""
    dice = TypedDice(faces)
    total = roll_total(table.dice, dice)
    dice.finish()
    return total


def neighbours(table: Table, total: int, reach: int = 2) -> list[Row]:
    """The row at a total and up to `reach` rows on each side, lowest first."""
    rows = sorted(table.rows, key=lambda row: row.low)
    row = table.row_at(total)
    at = rows.index(row) if row else sum(each.low < total for each in rows)
    return rows[max(at - reach, 0) : at + reach + bool(row)]


def roll_table(table: Table, dice: Dice, tables: Mapping[str, Table] | None = None) -> Outcome:
    shelf = Shelf.of(tables)
    shelf.refuse_loops(table)
    landing = land(table, dice)
    return Outcome(*landing, _Expansion(dice, shelf).of(landing.row.text, table))


def expand(
    text: str, dice: Dice, tables: Mapping[str, Table] | None = None, within: Table | None = None
) -> str:
    """A row's text with its dice rolled and its calls answered from `tables`."""
    shelf = Shelf.of(tables)
    shelf.refuse_loops(*filter(None, (shelf.called(call_in(found), within) for found in CALL.finditer(text))))
    return _Expansion(dice, shelf).of(text, within)


def unrolled(text: str, tables: Mapping[str, Table] | None = None, within: Table | None = None) -> str:
    """A row's text fit to show before it is rolled: calls give their table's name, unless it is hidden."""
    shelf = Shelf.of(tables)

    def shown(found: re.Match[str]) -> str:
        if words := found["dice"] or found["literal"]:
            return words
        call = call_in(found)
        table = shelf.called(call, within)
        times = "" if call.times == "1" else f"{call.times} × "
        return f"[{times}{shelf.name_of(table)}]" if table else call.label

    return _MARKED.sub(shown, text)


@dataclass
class _Expansion:
    dice: Dice
    shelf: Shelf
    calls: int = 0
    first_die: int = field(init=False)

    def __post_init__(self) -> None:
        self.first_die = len(self.dice.rolled)

    def of(self, text: str, within: Table | None) -> str:
        parts, at = [], 0
        for found in _MARKED.finditer(text):
            parts += [self._rolled(text[at : found.start()]), self._answer(found, within)]
            at = found.end()
        result = "".join([*parts, self._rolled(text[at:])])
        if len(result) > LONGEST_RESULT:
            raise Refusal(_("That result runs to more than {most:,} characters.").format(most=LONGEST_RESULT))
        return result

    def _answer(self, found: re.Match[str], within: Table | None) -> str:
        if found["dice"]:
            return self._rolled(found["dice"].strip())
        if found["literal"]:
            return found["literal"]
        call = call_in(found)
        if not (table := self.shelf.called(call, within)):
            return call.label
        times = self._rolled(call.times)
        return ", ".join(self._call(table) for _time in range(int(times) if times.isdigit() else 1))

    def _call(self, table: Table) -> str:
        self.calls += 1
        if self.calls > MOST_CALLS:
            raise Refusal(
                _("One roll can call on other tables {most} times at most.").format(most=MOST_CALLS)
            )
        return self.of(land(table, self.dice).row.text, table)

    def _rolled(self, text: str) -> str:
        parts, at = [], 0
        for found in notation.find_dice(text):
            parts += [text[at : found.start], str(notation.roll(found.expression, self.dice).total)]
            at = found.end
            if len(self.dice.rolled) - self.first_die > MOST_DICE:
                raise Refusal(_("One roll on a table can use {most:,} dice at most.").format(most=MOST_DICE))
        return "".join([*parts, text[at:]])
