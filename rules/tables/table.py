from typing import Annotated

from pydantic import Field

from rules.translation import gettext_noop
from rules.values import Value

MOST_ROWS = 10_000
MOST_SIDES = 10_000
MOST_TOTAL = 999_999
LONGEST_NAME = 120
LONGEST_ROW = 4000

Total = Annotated[int, Field(ge=-MOST_TOTAL, le=MOST_TOTAL)]
Mark = Annotated[str, Field(max_length=LONGEST_NAME)]


class Row(Value):
    low: Total
    high: Total
    text: str = Field(title=gettext_noop("Result"), max_length=LONGEST_ROW)

    @property
    def numbers(self) -> str:
        return span_name(self.low, self.high)


class Table(Value):
    name: str = Field(title=gettext_noop("Name"), min_length=1, max_length=LONGEST_NAME)
    dice: str = Field(title=gettext_noop("Dice"), min_length=1, max_length=200)
    rows: tuple[Row, ...] = Field(title=gettext_noop("Row"), min_length=1, max_length=MOST_ROWS)
    replaces: Mark = ""  # the key of the game's built-in table that this one stands in for
    # Obsidian calls a table by its note and block id, not by its name.
    note: Mark = ""
    block: Mark = ""

    def row_at(self, total: int) -> Row | None:
        """The first row that matches, or None in a gap."""
        return next((row for row in self.rows if row.low <= total <= row.high), None)


def span_name(low: int, high: int) -> str:
    if low == high:
        return str(low)
    return f"{low} to {high}" if low < 0 else f"{low}–{high}"
