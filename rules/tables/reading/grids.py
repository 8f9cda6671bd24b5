"""Tables laid out in cells, whether they came from Markdown, CSV or a workbook."""

import re
from fractions import Fraction
from itertools import pairwise, zip_longest

from rules.errors import Refusal
from rules.tables.reading.blocks import Block, Cells, blocks_in, filled_in
from rules.tables.reading.columns import Column, cell_spans, is_heading_word
from rules.tables.reading.drafts import HEAD_ROOM, Draft, Entry, Reading, check_count, is_name, shortened
from rules.tables.reading.lines import read_lines
from rules.tables.reading.numbers import Span, Spans, dice_in, numbered, spans_in, spans_in_date
from rules.tables.totals import DIGIT_DICE
from rules.translation import _

MOST_CELLS = 200_000

_WEIGHT = re.compile(r"[x×]?(\d{0,9}[.,]?\d{1,17}(?:[eE][+-]?0?\d)?|\d{1,6}/[1-9]\d{0,5}) ?[%x×]?")
_IDS = ("id", "#", "index", "no", "no.")
_QUANTITIES = ("qty", "quantity", "count", "amount")


def check_size(cells: int) -> None:
    if cells > MOST_CELLS:
        raise Refusal(_("That is more than {most:,} cells. Bring in less at a time.").format(most=MOST_CELLS))


def read_grid(rows: list[Cells], title: str, reading: Reading, headed: bool | None = None) -> list[Draft]:
    """`headed` says whether the first row is a header, where the format tells."""
    check_size(sum(map(any, rows)) * max(map(len, rows), default=0))
    check_count(sum(map(any, rows)) - HEAD_ROOM)
    used = sorted({index for row in rows for index, cell in enumerate(row) if cell})
    rows = [[row[index] if index < len(row) else "" for index in used] if any(row) else [] for row in rows]
    if len(used) == 1:
        cells = [row[0] if row else "" for row in rows]
        if headed and not numbered(cells[0]):
            return [Draft(_one_column(cells[1:], reading), title, cells[0])]
        return read_lines(cells, title, reading, among_tables=False)[0]
    filled = [row for row in rows if row]
    if (
        len(filled) == 2
        and sum(map(bool, map(spans_in, filled[0]))) >= max(3, len(used) - 1)
        and not spans_in(filled[1][0])
    ):
        # The numbers run along the top.
        rows, headed = [list(pair) for pair in zip(*filled, strict=True)], None
    rows = _numbers_apart(rows)
    return [
        draft for block in blocks_in(rows, title, reading, headed) for draft in _read_block(block, reading)
    ]


def _one_column(cells: Cells, reading: Reading) -> list[Entry]:
    rows = [numbered(cell) for cell in cells if cell]
    if all(row and row.marked and row.text for row in rows):
        return [Entry(row.text, row.spans) for row in rows if row]
    return [Entry(cell) for cell in cells if cell]


def _numbers_apart(rows: list[Cells]) -> list[Cells]:
    """In a grid of cells such as "1. Thimble", give the numbers columns of their own."""
    starts = [[None if spans_in_date(cell) else numbered(cell) for cell in row] for row in rows]
    found = [start for row in starts for start in row if start and start.text]
    filled = sum(bool(cell) for row, marks in zip(rows, starts, strict=True) if any(marks) for cell in row)
    if len(found) * 5 < filled * 4:
        # Perhaps only the first column has them.
        starts = [[start if not at else None for at, start in enumerate(row)] for row in starts]
        found = [row[0] for row in starts if row and row[0] and row[0].text and row[0].marked]
        filled = sum(map(bool, rows)) - 1
    if len(found) < 2 or len(found) * 5 < filled * 4:
        return rows
    numbers = Column("", [str(start.spans[0].low) for start in found])
    if not (sum(start.marked for start in found) * 2 > len(found) or numbers.runs_on):
        return rows
    return [
        [
            part
            for cell, start in zip(row, marks, strict=True)
            for part in (
                (cell.removesuffix(start.text).strip(" -–—:,=") or cell, start.text) if start else ("", cell)
            )
        ]
        for row, marks in zip(rows, starts, strict=True)
    ]


def _read_block(block: Block, reading: Reading) -> list[Draft]:
    if len(block.header) > 1 and block.header[0].lower() in ("table", "table name"):
        parts: dict[str, Block] = {}
        name = block.title
        for first, *row in block.rows:
            name = first or name
            parts.setdefault(name, Block(name, block.header[1:])).rows.append(row)
        return [draft for part in parts.values() for draft in _read_block(part, reading)]
    if _is_d66_square(block.header, block.rows):
        top, rest = block.header, block.rows
        entries = [
            Entry(cell, spans_in(row[0].rstrip(".") + unit))
            for row in rest
            for unit, cell in zip(top[1:], row[1:], strict=True)
        ]
        return [Draft(entries, block.title, dice=f"d{len(rest)}{len(rest)}")]
    pairs = zip_longest(block.header, zip(*block.rows, strict=True), fillvalue="")
    columns = _ranges_joined(
        [
            Column(heading, list(cells))
            for heading, cells in pairs
            if any(cells) or (is_heading_word(heading) and heading and cells)
        ]
    )
    if in_pairs := _is_one_table_in_pairs(columns):
        rolls = list(range(0, len(columns), 2))
    else:
        rolls = _roll_columns(columns)
    if any(not spans_in(cell) and cell_spans(cell) for at in rolls for cell in columns[at].cells):
        reading.warn(
            _("A spreadsheet had turned some ranges into dates. They are read as ranges again: check them.")
        )
    if rolls:
        return _numbered_drafts(columns, rolls, block.title, reading, in_pairs)
    return _unnumbered_drafts(columns, block, reading)


def _unnumbered_drafts(columns: list[Column], block: Block, reading: Reading) -> list[Draft]:
    weights = next((column for column in columns if column.headed_weight), None)
    if not block.header and len(columns) == 2 and columns[1].numeric:
        weights = columns[1]
        reading.warn(_("The second column is read as weights."))
    texts = _texts(
        [column for column in columns if column is not weights and column.word not in _IDS], reading
    )
    if not block.header and not weights and not reading.join_columns:
        return [Draft([Entry(cell) for row in block.rows for cell in row if cell], block.title)]
    drafts = []
    for column in texts:
        cells = zip(column.cells, weights.cells if weights else column.cells, strict=True)
        entries = [Entry(text, weight=_weight(weight) if weights else None) for text, weight in cells if text]
        drafts.append(Draft(entries, block.title, column.heading))
    return drafts


def _is_d66_square(header: Cells, rows: list[Cells]) -> bool:
    """One die picks the row and another the column."""
    faces = [str(face) for face in range(1, len(rows) + 1)]
    square = f"d{len(faces)}{len(faces)}" in DIGIT_DICE and header[1:] == faces
    return square and [row[0].rstrip(".") for row in rows] == faces


def _weight(cell: str) -> Fraction:
    if not cell:
        return Fraction(1)
    if not (found := _WEIGHT.fullmatch(cell)):
        raise Refusal(_("The weight “{weight}” is not a number from 0 up.").format(weight=shortened(cell)))
    return Fraction(found[1].replace(",", ".")).limit_denominator(10_000)


def _ranges_joined(columns: list[Column]) -> list[Column]:
    """A column of lowest numbers beside one of highest makes one of ranges, and two of d6 make a d66."""
    joined: list[Column] = []
    for column in columns:
        if joined and (cells := joined[-1].tens_of(column)):
            joined.pop()
            column = Column("d66", cells)
        elif joined and joined[-1].is_low_of(column):
            low = joined.pop()
            pairs = zip(low.cells, low.spans, column.spans, strict=True)
            cells = [
                f"{lows[0].low} to {highs[0].high}" if lows and highs else cell for cell, lows, highs in pairs
            ]
            column = Column(dice_in(low.heading)[0] or "#", cells)
        joined.append(column)
    return joined


def _is_one_table_in_pairs(columns: list[Column]) -> bool:
    """Numbers and text by turns, where the numbers make one run between them, bar a slip or two."""
    numbers, texts = columns[::2], columns[1::2]
    if len(numbers) != len(texts) or len(texts) < 2 or any(column.numeric for column in texts):
        return False
    if not all(column.numeric and (column.headed_roll or not is_name(column.heading)) for column in numbers):
        return False
    if len({column.word for column in texts if column.word}) > 1:
        return False
    if any(column.found[:2] == numbers[0].found[:2] for column in numbers[1:]):
        return False
    found = [spans for column in numbers for spans in column.found]
    steps = sum(after[0].low == before[-1].high + 1 for before, after in pairwise(sorted(set(found))))
    return steps * 2 >= len(found)


def _roll_columns(columns: list[Column]) -> list[int]:
    """Which columns number the rows, as against those of prices, weights or counts."""
    rolls: list[int] = []
    for at, column in enumerate(columns):
        if column.numeric and not column.headed_weight and column.word not in _QUANTITIES:
            is_roll = _is_later_roll(columns, at, rolls) if rolls else _is_first_roll(columns, at)
            rolls += [at] if is_roll else []
    return rolls if len(rolls) < len(columns) else rolls[:1]


def _is_first_roll(columns: list[Column], at: int) -> bool:
    column = columns[at]
    if any(each.headed_weight for each in columns) and not column.ranged:
        return column.headed_roll and column.word not in _IDS
    counts_up = column.ranged or (column.rises and not is_name(column.heading))
    return column.headed_roll or not at or (column.runs_on and counts_up)


def _is_later_roll(columns: list[Column], at: int, rolls: list[int]) -> bool:
    column, first = columns[at], columns[rolls[0]]
    last, adjoins = at + 1 == len(columns), at == rolls[-1] + 1
    if not column.rises or (last and not rolls[0]):
        return False
    if adjoins and column.ranged and column.runs_on:
        return True
    if last or columns[at + 1].numeric or (adjoins and not column.runs_on and not dice_in(column.heading)[0]):
        return False
    if column.headed_roll or column.word == first.word != "":
        return True
    carries_on = column.found[0] > columns[rolls[-1]].found[0] and set(column.found).isdisjoint(first.found)
    return not is_name(column.heading) and (column.runs_on or carries_on)


def _texts(columns: list[Column], reading: Reading) -> list[Column]:
    if len(columns) < 2 or not reading.join_columns:
        return columns
    cells = [" — ".join(filled_in(list(row))) for row in zip(*(each.cells for each in columns), strict=True)]
    return [Column(columns[0].heading, cells)]


def _numbered_drafts(
    columns: list[Column], rolls: list[int], title: str, reading: Reading, in_pairs: bool
) -> list[Draft]:
    def texts(start: int, end: int) -> list[Column]:
        beside = [column for at, column in enumerate(columns[start:end], start) if at not in rolls]
        return _texts([each for each in beside if not each.headed_weight] or beside, reading)

    groups: list[list[Draft]] = []
    for at, end in pairwise([*rolls, len(columns)]):
        roll = columns[at]
        # Columns of numbers that stand together, one for each terrain say, share the text beside them.
        beside = texts(0 if at == rolls[0] else at, end) or texts(at, len(columns)) or texts(0, rolls[0])
        shared = len(rolls) > 1 and (end == at + 1 or at - 1 in rolls)
        dice, label = dice_in(roll.heading)
        label = "" if is_heading_word(label) else label
        group = [
            Draft(
                _entries(roll, text, shared),
                title,
                label if label and (shared or not is_name(text.heading)) else text.heading,
                dice,
            )
            for text in beside
        ]
        if groups and not shared and (in_pairs or _carries_on(groups[-1], group)):
            for draft, more in zip(groups[-1], group, strict=True):
                draft.entries = sorted([*draft.entries, *more.entries], key=lambda entry: entry.spans)
        else:
            groups.append(group)
    return [draft for group in groups for draft in group]


def _carries_on(before: list[Draft], after: list[Draft]) -> bool:
    """Pairs of columns side by side are one table if their numbers do not start again."""
    if not before or len(before) != len(after):
        return False
    spans: set[Span] = set(before[0].spans)
    new = after[0].spans
    return bool(spans and new) and min(new).low > min(spans).low and len(spans & set(new)) * 2 < len(new)


def _entries(roll: Column, text: Column, shared: bool) -> list[Entry]:
    entries: list[Entry] = []
    following = roll.found[::-1]
    for cell, spans, words in zip(roll.cells, roll.spans, text.cells, strict=True):
        if spans:
            entries.append(Entry(words, following.pop()))
        elif not shared and (words or cell.strip("-–—")):
            loose = f"{cell} {words}".strip()
            if (
                entries
                and not (cell and words)
                and _wraps(entries[-1], loose, following[-1] if following else ())
            ):
                entries[-1].text = f"{entries[-1].text} {loose}".strip()
            else:
                entries.append(Entry(loose))
    while entries and not entries[-1].text:
        entries.pop()
    return entries


def _wraps(entry: Entry, loose: str, following: Spans) -> bool:
    """Text with no number belongs to the row above, unless the numbers leave room for it."""
    if not entry.spans:
        return False
    return following[0].low <= entry.spans[-1].high + 1 if following else not loose[0].isupper()
