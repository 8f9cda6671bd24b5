"""Cuts a grid into its tables: a sheet may stack several, with titles above and notes below."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from rules.tables.reading.columns import Column, cell_spans, is_heading_word
from rules.tables.reading.drafts import Reading, is_name
from rules.tables.reading.numbers import dice_in, spans_in

Cells = list[str]


@dataclass
class Block:
    """One table's worth of a grid."""

    title: str = ""
    header: Cells = field(default_factory=list)
    rows: list[Cells] = field(default_factory=list)


def filled_in(row: Cells) -> Cells:
    return [cell for cell in row if cell]


def _is_header(row: Cells) -> bool:
    """It has a word such as Roll or Weight, or bare dice, and no row numbers."""
    cells = filled_in(row)
    if len(cells) < 2 or cell_spans(cells[0]):
        return False
    dice, rest = dice_in(cells[0])
    return (bool(dice) and is_heading_word(rest)) or (
        any(map(is_heading_word, cells)) and not any(map(spans_in, cells))
    )


def blocks_in(rows: list[Cells], title: str, reading: Reading, headed: bool | None) -> Iterator[Block]:
    filled = [(row, not before) for before, row in pairwise([[], *rows]) if row]
    if not filled:
        return
    key = _key_column([row for row, _apart in filled])
    block = Block(title)
    if headed and not _is_numbered_row(filled[0][0], key):
        block.header = filled.pop(0)[0]
    waiting: list[tuple[Cells, bool]] = []  # rows with no number, until it is clear what they are
    for at, (row, apart) in enumerate(filled):
        if key is None and waiting and _is_header(waiting[-1][0]) and not _is_header(row):
            is_row = True
        elif key is None:
            is_row = _is_plain_row(row, apart, block, [each for each, _apart in filled[at + 1 : at + 3]])
        else:
            is_row = _is_numbered_row(row, key)
        if not is_row:
            waiting.append((row, apart))
            continue
        if block.rows and _starts_anew(block, row, apart, key, waiting):
            yield block
            block = Block()
        if block.rows:
            block.rows += [each for each, _apart in waiting if each != block.header]
        else:
            _head(block, [each for each, _apart in waiting], reading, key is not None)
        block.rows.append(row)
        waiting = []
    for row, apart in waiting:
        if (
            apart
            or block.title == row[0] != ""
            or (key is not None and row[key] and len(filled_in(row)) == 1)
            or row[0].lower() == "total"
        ):
            reading.leave_out(" ".join(filled_in(row)))
        else:
            block.rows.append(row)
    if key is None and len(block.rows) > 2 and _is_total(block.rows[-1]):
        reading.leave_out(" ".join(filled_in(block.rows.pop())))
    if (
        key is None
        and headed is None
        and not block.header
        and len(block.rows) > 1
        and not any(map(spans_in, block.rows[0]))
    ):
        block.header = block.rows.pop(0)
    yield block


def _is_total(row: Cells) -> bool:
    words = [cell.lower().rstrip(":") for cell in row if cell and not cell[0].isdigit()]
    return words in (["total"], ["sum"]) and len(filled_in(row)) > 1


def _key_column(rows: list[Cells]) -> int | None:
    """The first column of row numbers, if the grid has one."""
    if any(Column(cell, ["1"]).headed_weight for row in rows[:5] for cell in row) and not any(
        Column(cell, []).headed_roll for row in rows[:5] if _is_header(row) for cell in row
    ):
        return None
    wide = [row for row in rows if len(filled_in(row)) > 1]
    for index in range(len(rows[0])):
        cells = [row[index] for row in wide if not _is_header(row)]
        column = Column("", cells[1:] if cells and not cell_spans(cells[0]) else cells)
        if column.numeric and (not index or column.runs_on):
            return index
    return None


def _is_numbered_row(row: Cells, key: int | None) -> bool:
    return key is not None and bool(cell_spans(row[key]))


def _is_plain_row(row: Cells, apart: bool, block: Block, following: list[Cells]) -> bool:
    if block.header and not block.rows:
        return True
    if _is_header(row):
        return bool(block.rows) and not apart and row != block.header
    if len(filled_in(row)) > 1:
        return bool(block.rows) or not any(map(_is_header, following[:1]))
    above_header = any(map(_is_header, following[:2] if not block.rows else following[:1]))
    return not above_header and (bool(block.rows) or not row[0] or not following)


def _starts_anew(
    block: Block, row: Cells, after_blank: bool, key: int | None, waiting: list[tuple[Cells, bool]]
) -> bool:
    if key is None:
        return any(_is_header(each) and (apart or each != block.header) for each, apart in waiting)
    low, last = cell_spans(row[key])[0].low, cell_spans(block.rows[-1][key])
    first = cell_spans(block.rows[0][key])
    if after_blank and first and last and low == first[0].low < last[-1].low:
        return True
    return bool(last) and low <= last[-1].high and any(each[key] or apart for each, apart in waiting)


def _head(block: Block, above: list[Cells], reading: Reading, has_numbers: bool) -> None:
    """Take a block's header and title from the rows above its first."""
    headers = [row for row in above if _is_header(row)]
    if not headers and above and has_numbers:
        last = above[-1]
        headers = [last] if filled_in(last) != last[:1] or is_heading_word(dice_in(last[0])[1]) else []
    if headers:
        above = [row for row in (block.header, *above) if row and row != headers[-1]]
        block.header = headers[-1]
    for index, row in enumerate(above):
        cells = filled_in(row)
        if index == 0 and len(set(cells)) == 1 and not re.match(r"#.*: ", cells[0]):
            block.title = cells[0].lstrip("# ")
        elif len(cells) > 1 and sum(not is_name(cell) for cell in filled_in(block.header)) == len(cells):
            titles = iter(cells)  # one for each of the tables side by side
            block.header = [cell if is_name(cell) or not cell else next(titles) for cell in block.header]
        else:
            reading.leave_out(" ".join(cells))
