"""The cells of CSV, TSV and xlsx files."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from typing import Any

lazy from openpyxl import load_workbook
lazy from openpyxl.utils.cell import range_boundaries

from rules.errors import Refusal
from rules.tables.reading.blocks import Cells
from rules.tables.reading.columns import cell_spans
from rules.tables.reading.grids import check_size
from rules.tables.reading.markup import plain
from rules.translation import _

MOST_UNPACKED = 20 * 2**20
MOST_ZIP_ENTRIES = 1000

_SAMPLE = 20_000
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')


def _split(text: str, delimiter: str) -> list[Cells]:
    try:
        return list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        # Quotation marks that do not pair up are speech, not CSV's quoting.
        return [line.split(delimiter) for line in text.split("\n")]


def delimited_rows(text: str, delimiter: str = "") -> list[Cells]:
    if named := re.match(r'"?sep=([,;|\t])"?\n', text):
        text, delimiter = text[named.end() :], named[1]
    delimiter = delimiter or max("\t;|,", key=lambda each: _fit(text[:_SAMPLE], each))
    check_size(text.count(delimiter) // 20)
    rows = _split(text, delimiter)
    if delimiter != "\t":
        _rejoin(rows, delimiter, parted=bool(_fit(text[:_SAMPLE], delimiter)[0]))
    return [[plain(cell) for cell in row] for row in rows]


def _rejoin(rows: list[Cells], delimiter: str, parted: bool) -> None:
    """In a file of one or two columns typed by hand, a comma in the text is seldom quoted."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width = next(iter(widths), 1) if parted else 1
    glue = f"{delimiter} "
    for row in rows:
        stray = len(row) > width == 2 and all(row[1:]) and widths[len(row)] * 2 <= widths.total()
        if stray or width == 1:
            row[width - 1 :] = [glue.join(filter(None, row[width - 1 :]))]


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """How well a delimiter cuts the text: the rows it parts, and those it starts with their numbers."""
    rows = [
        row
        for row in _split(text.rpartition("\n")[0] if len(text) == _SAMPLE else text, delimiter)
        if any(row)
    ]
    parted = [row for row in rows if len(row) > 1]
    if len(parted) * 2 < len(rows) or not parted:
        return 0, 0
    numbers = sum(bool(cell_spans(row[0].strip())) for row in parted)
    alike = Counter(map(len, parted)).most_common(1)[0][1]
    prose = delimiter == "," and not numbers and text.count(", ") == text.count(",") and alike < len(rows)
    return (0, 0) if prose else (alike + numbers, delimiter != ",")


def sheets(data: bytes) -> list[tuple[str, list[Cells]]]:
    """The name and cells of each sheet that is not hidden."""
    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):
            return list(_sheets(data))
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise Refusal(_("This workbook is damaged or cut short. Save it again as .xlsx or CSV.")) from error


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = archive.infolist()
    if len(entries) > MOST_ZIP_ENTRIES or sum(entry.file_size for entry in entries) > MOST_UNPACKED:
        reason = _("This workbook unpacks to more than {size} MB or {entries:,} parts.")
        raise Refusal(reason.format(size=MOST_UNPACKED // 2**20, entries=MOST_ZIP_ENTRIES))
    if not any(entry.filename.startswith("xl/workbook") for entry in entries):
        raise Refusal(_("This is not an .xlsx workbook. Save it as .xlsx or CSV, or paste the table."))


def _sheets(data: bytes) -> Iterator[tuple[str, list[Cells]]]:
    cells = 0
    book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # some programs write the wrong ones
        rows = []
        bold: list[bool] = []  # of the first two cells
        for row in sheet.iter_rows():
            check_size((cells := cells + 1 + len(row)) // 2)
            rows.append([_text(cell) for cell in row])
            bold += [bool(cell.font.b) for cell in row if len(bold) < 2 and cell.value is not None]
        if bold == [True, False] and all(sum(map(bool, row)) < 2 for row in rows):
            # Nothing else tells a lone column's header from its first row.
            top = next(filter(any, rows), [])
            top[:] = [cell and f"**{cell}**" for cell in top]
        # Only the streaming reader can be stopped at a limit, and it does not report merged cells.
        with sheet._get_source() as source:
            _fill_merged(rows, _MERGED.findall(source.read()))
        yield sheet.title, rows


def _text(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case datetime.date() if "d" not in cell.number_format.lower():
            return value.strftime("%b-%y")  # what Excel makes of 3-45
        case datetime.date():
            return value.strftime("%Y-%m-%d")
        case float() | int() if "%" in cell.number_format:
            return f"{value * 100:.10g}%"
        case int() if set(cell.number_format) == {"0"}:
            return f"{value:0{len(cell.number_format)}}"
        case float():
            return f"{value:.15g}"
    return plain(str(value))


def _fill_merged(rows: list[Cells], ranges: list[bytes]) -> None:
    """Text merged down several rows belongs to each. A merged number stays on its first row."""
    filled = 0
    for merged in ranges:
        column, top, _right, bottom = (int(bound or 1) for bound in range_boundaries(merged.decode()))
        covered = rows[top - 1 : bottom]
        check_size(filled := filled + len(covered) * column)
        text = "".join(covered[0][column - 1 : column]) if covered else ""
        for row in covered[1:] if not cell_spans(text) else ():
            if any(row):
                row += [""] * (column - len(row))
                row[column - 1] = text
