"""A draft is a table as it was found. Here it gets its dice, its numbers and a name of its own."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import gcd, lcm

from rules.errors import Refusal
from rules.tables.reading.numbers import OPEN, Span, Spans, dice_in, ends_of
from rules.tables.table import LONGEST_NAME, MOST_ROWS, MOST_SIDES, Table
from rules.tables.totals import DIGIT_DICE, one_die, standard, totals_of
from rules.translation import _

MOST_TABLES = 500
MOST_ROWS_READ = 20_000
HEAD_ROOM = 3 * MOST_TABLES  # for titles and headers, when rows are counted before they are read

_NO_NAME = {"", "result", "results", "text", "entry", "entries", "outcome", "value", "description", "option"}


@dataclass
class Entry:
    text: str
    spans: Spans = ()
    weight: Fraction | None = None


@dataclass
class Draft:
    entries: list[Entry]
    title: str = ""  # what stood above it, which may name its dice
    column: str = ""
    dice: str = ""
    block: str = ""
    name: str = ""  # where the format gives one outright

    @property
    def spans(self) -> list[Span]:
        return [span for entry in self.entries for span in entry.spans]


@dataclass
class Reading:
    """The tables read, and warnings of what was left out or taken for granted."""

    source: str = ""  # the file's name, without its ending
    join_columns: bool = False
    tables: list[Table] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def warn(self, warning: str) -> None:
        if warning not in self.warnings[-20:]:
            self.warnings.append(warning)

    def leave_out(self, text: str) -> None:
        self.warn(_("Left out, as it is not a row: “{text}”").format(text=shortened(text)))


def shortened(text: str, length: int = 60) -> str:
    return text if len(text) <= length else f"{text[: length - 1].rstrip()}…"


def is_name(heading: str) -> bool:
    return heading.lower() not in _NO_NAME


def unused(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if another table has it."""
    used = {other.casefold() for other in taken}
    names = (f"{name[: LONGEST_NAME - 6]} {count}" for count in range(2, len(used) + 3))
    return next(free for free in (name, *names) if free.casefold() not in used)


def check_count(rows: int, tables: int = 1) -> None:
    if tables > MOST_TABLES or rows > MOST_ROWS_READ:
        reason = _("That is more than {tables} tables or {rows:,} rows. Bring them in a few at a time.")
        raise Refusal(reason.format(tables=MOST_TABLES, rows=MOST_ROWS_READ))


def finish(drafts: Sequence[Draft], reading: Reading) -> Reading:
    drafts = _joined([draft for draft in drafts if any(entry.text for entry in draft.entries)])
    if not drafts:
        raise Refusal(_("No table was found. Give each row a line of its own."))
    check_count(sum(len(draft.entries) for draft in drafts), len(drafts))
    for draft, name in zip(drafts, _names(drafts, reading.source), strict=True):
        name = unused(name[:LONGEST_NAME].strip(), (table.name for table in reading.tables))
        try:
            reading.tables.append(table_of(draft, name, reading))
        except Refusal as refusal:
            raise Refusal(f"{name}: {refusal}") from None
    return reading


def _joined(drafts: list[Draft]) -> list[Draft]:
    """A table that runs over a page repeats its heading, and its numbers carry on."""
    joined = drafts[:1]
    for draft in drafts[1:]:
        last = joined[-1]
        before, after = last.entries[-1].spans, draft.entries[0].spans
        same = (
            draft.title in ("", last.title)
            and draft.column in ("", last.column)
            and not (last.block or draft.name)
        )
        if same and before and after and after[0].low == before[-1].high + 1:
            last.entries += draft.entries
            last.block = draft.block
        else:
            joined.append(draft)
    return joined


def _dice_and_name(heading: str, draft: Draft) -> tuple[str, str]:
    """Dice in mid-phrase, as in "Camp of 2d6 goblins", are the table's only if its rows fit them."""
    dice, name = dice_in(heading)
    ends, spans = ends_of(dice), draft.spans
    if (
        ends
        and spans
        and dice not in DIGIT_DICE
        and re.search(rf"(?i:(?<!roll)(?<!roll a) \(?{dice}) [a-z]", heading)
    ):
        fits = min(spans).low in (ends.low, -OPEN) and max(spans).high >= ends.high
        return (dice, name) if fits else ("", heading)
    return dice, name


def _names(drafts: Sequence[Draft], source: str) -> Iterable[str]:
    sharing = Counter(draft.title for draft in drafts)
    columns = Counter(draft.column for draft in drafts)
    for draft in drafts:
        title = _dice_and_name(draft.title, draft)[1].removeprefix("Table: ")
        column = _dice_and_name(draft.column, draft)[1]
        if draft.name:
            yield draft.name
        elif not is_name(column):
            yield (
                (title if sharing[draft.title] == 1 else draft.block or title)
                or draft.block
                or source
                or _("Table")
            )
        elif title and sharing[draft.title] == 1:
            yield title
        else:
            yield f"{title}: {column}" if title and columns[draft.column] > 1 else column


def table_of(draft: Draft, name: str, reading: Reading) -> Table:
    if len(draft.entries) > MOST_ROWS:
        raise Refusal(_("A table can have {rows:,} rows at most.").format(rows=MOST_ROWS))
    if blank := [str(place) for place, entry in enumerate(draft.entries, 1) if not entry.text]:
        reading.warn(
            _("{name}: these rows have no text: {rows}").format(name=name, rows=shortened(", ".join(blank)))
        )
    dice = _named_dice(draft, name, reading)
    if draft.spans:
        _number_the_rest(draft.entries)
    elif any(entry.weight is not None for entry in draft.entries):
        dice = _number_by_weight(draft.entries)
    else:
        if dice.removeprefix("1") in DIGIT_DICE:
            digits = dice.removeprefix("1")
            dice = digits if len(draft.entries) <= len(totals_of(digits).totals) else f"1{digits}"
        totals = totals_of(dice or one_die(1, len(draft.entries))).totals
        for index, entry in enumerate(draft.entries):
            total = totals[index] if index < len(totals) else totals[-1] + index - len(totals) + 1
            entry.spans = (Span(total, total),)
    dice = _fitted(dice, draft)
    totals = totals_of(dice).totals
    rows = [
        {
            "low": min(totals[0], high) if low == -OPEN else low,
            "high": max(totals[-1], low) if high == OPEN else high,
            "text": entry.text,
        }
        for entry in draft.entries
        for low, high in entry.spans
    ]
    marks = {"note": reading.source[:LONGEST_NAME], "block": draft.block} if draft.block else {}
    return Table.checked({"name": name, "dice": dice, "rows": rows, **marks})


def _named_dice(draft: Draft, name: str, reading: Reading) -> str:
    written = draft.dice or _dice_and_name(draft.column, draft)[0] or _dice_and_name(draft.title, draft)[0]
    try:
        return standard(written) if written else ""
    except Refusal as refusal:
        warning = _("{name}: the dice “{dice}” cannot be used, so one die stands in. {reason}")
        reading.warn(warning.format(name=name, dice=shortened(written), reason=refusal))
        return ""


def _number_the_rest(entries: list[Entry]) -> None:
    """A row with no numbers, among rows that have them, follows the one before."""
    last = 0
    for entry in entries:
        entry.spans = entry.spans or (Span(last + 1, last + max(1, round(entry.weight or 1))),)
        last = entry.spans[-1].low if entry.spans[-1].high == OPEN else entry.spans[-1].high


def _number_by_weight(entries: list[Entry]) -> str:
    weights = [Fraction(1) if entry.weight is None else entry.weight for entry in entries]
    scale = lcm(*(weight.denominator for weight in weights))
    widths = [int(weight * scale) for weight in weights]
    if sum(widths) > MOST_SIDES:
        common = gcd(*widths)
        widths = [width // common for width in widths]
    if not 0 < (sides := sum(widths)) <= MOST_SIDES:
        raise Refusal(_("The weights must add up to between 1 and {most:,}.").format(most=MOST_SIDES))
    last, spare = 0, sides
    for entry, width in zip(entries, widths, strict=True):
        # A row that weighs nothing is kept, beyond the die's reach.
        spare += not width
        entry.spans = (Span(last + 1, last + width) if width else Span(spare, spare),)
        last += width
    return one_die(1, sides)


def _fitted(dice: str, draft: Draft) -> str:
    """The dice as the rows show them to be meant."""
    last = draft.entries[-1]
    ends = {end for span in draft.spans for end in span if abs(end) != OPEN}
    if last.spans == (Span(0, 0),) and max(ends) == 9:  # a d10's 0
        last.spans = (Span(10, 10),)
        ends = ends - {0} | {10}
    low, high = min(ends), max(ends)
    for digits in DIGIT_DICE:
        totals = totals_of(digits).totals
        if dice in (digits, f"1{digits}") or (not dice and (low, high) == (totals[0], totals[-1])):
            flat = low < totals[0] or len(ends - set(totals)) > len(ends) // 5
            return f"1{digits}" if flat else digits
    if not dice or (low == 0 and dice == one_die(1, high + 1)):
        return one_die(min(low, 1), high)
    return dice
