"""A table's rows as lines to edit. Unlike a paste, each line is one row and nothing is guessed."""

import re
from fractions import Fraction

from rules.errors import Refusal
from rules.tables.reading.drafts import Draft, Entry, Reading, table_of
from rules.tables.reading.markup import tidy
from rules.tables.reading.numbers import numbered, spans_in
from rules.tables.table import Table
from rules.tables.totals import standard
from rules.translation import _


def as_lines(table: Table) -> str:
    return "\n".join(f"{row.numbers.replace('–', '-')}: {tidy(row.text)}" for row in table.rows)


def edited(table: Table, name: str, dice: str, lines: str) -> Table:
    try:
        dice = standard(dice) if dice.strip() else ""
    except Refusal as refusal:
        raise Refusal(str(refusal), "dice") from None
    entries = [_entry(line) for line in map(tidy, lines.splitlines()) if line]
    if not entries:
        raise Refusal(_("A table needs at least one row."), "rows")
    new = table_of(Draft(entries, dice=dice), tidy(name), Reading())
    return table.but(name=new.name, dice=new.dice, rows=new.rows)


def _entry(line: str) -> Entry:
    start, colon, text = line.partition(":")
    if colon and (spans := spans_in(start.strip())):
        return Entry(text.strip(), spans)
    if colon and (weight := re.fullmatch(r"[x×](\d{1,5}) ?", start)):
        return Entry(text.strip(), weight=Fraction(weight[1]))
    row = numbered(line)
    return Entry(row.text, row.spans) if row and row.marked and row.text else Entry(line)
