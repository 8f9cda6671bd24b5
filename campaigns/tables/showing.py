"""A table made ready for a template."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from rules.errors import Refusal
from rules.tables.calls import Shelf
from rules.tables.chances import Fault, chances, faults
from rules.tables.rolling import unrolled
from rules.tables.table import Table

MOST_FAULTS = 12


class ShownRow(NamedTuple):
    numbers: str
    text: str
    percent: str
    exact: Fraction
    fault: str


@dataclass(frozen=True)
class Shown:
    table: Table
    shelf: Shelf
    mending: bool = True  # faults are for those who can mend them
    odds: bool = True
    most_rows: int | None = None  # beyond these, only faulty rows are shown

    @cached_property
    def _faults(self) -> list[Fault]:
        return list(faults(self.table)) if self.mending else []

    @property
    def faults(self) -> list[str]:
        reasons = [fault.reason for fault in self._faults]
        return [*reasons[:MOST_FAULTS], "…"] if len(reasons) > MOST_FAULTS else reasons

    @cached_property
    def missing(self) -> list[str]:
        return self.shelf.missing(self.table)[:MOST_FAULTS] if self.mending else []

    @cached_property
    def loop(self) -> str:
        try:
            self.shelf.refuse_loops(self.table)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _rows(self) -> Iterator[ShownRow]:
        reasons = dict(self._faults)
        for index, (row, chance) in enumerate(zip(self.table.rows, chances(self.table), strict=True)):
            if self.most_rows is None or index < self.most_rows or index in reasons:
                text = unrolled(row.text, self.shelf, self.table)
                yield ShownRow(row.numbers, text, _percent(chance), chance, reasons.get(index, ""))

    @cached_property
    def rows(self) -> list[ShownRow]:
        return list(self._rows())

    @property
    def rows_left(self) -> int:
        return len(self.table.rows) - len(self.rows)


def _percent(chance: Fraction) -> str:
    """To two places, since whole percents would not tell a long table's rows apart."""
    if 0 < chance < Fraction(1, 10_000):
        return "<0.01%"
    return f"{float(chance) * 100:.2f}".rstrip("0").rstrip(".") + "%"
