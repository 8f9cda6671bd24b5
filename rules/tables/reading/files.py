"""Picks the reader for a file or a paste."""

import re
from pathlib import PurePath

lazy from charset_normalizer import from_bytes

from rules.errors import Refusal
from rules.tables.reading.documents import read_document
from rules.tables.reading.drafts import HEAD_ROOM, Reading, check_count, finish
from rules.tables.reading.foundry import is_json, read_foundry
from rules.tables.reading.grids import check_size, read_grid
from rules.tables.reading.markup import tidy
from rules.tables.reading.spreadsheets import delimited_rows, sheets
from rules.translation import _, gettext_noop

MOST_BYTES = 4 * 2**20
MOST_LINES = 50_000
LONGEST_LINE = 20_000

# Likeliest first. Left to rank every code page, the detector reads a short "Crème brûlée" as Czech.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_UNNAMED_SHEET = re.compile(r"(?:sheet|tabelle|feuille|feuil|hoja|foglio|blad) ?\d*", re.I)
_ABOUT_SHEET = re.compile(r"read ?me|about|notes|instructions|credits|licen[cs]e|contents|changelog", re.I)
_FENCE = re.compile(r"```\w{0,20}\n([^`]*)```")
_ROW = re.compile(r"^[| ]{0,3}\d", re.M)
_UNREADABLE = {
    b"%PDF": gettext_noop("This is a PDF. Select the table in it, copy it and paste it here."),
    b"\xd0\xcf\x11\xe0": gettext_noop("This is an old or locked Office file. Save it as .xlsx or CSV."),
    b"{\\rtf": gettext_noop("This is a rich text file. Copy the table from it and paste it here."),
}


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(
            _("That is more than {size} MB. Bring in less at a time.").format(size=MOST_BYTES // 2**20)
        )


def read_file(data: bytes, filename: str, join_columns: bool = False) -> Reading:
    _check_size(len(data))
    if not data:
        raise Refusal(_("The file is empty."))
    for signature, reason in _UNREADABLE.items():
        if data.startswith(signature):
            raise Refusal(_(reason))
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data, Reading(tidy(PurePath(filename).stem), join_columns))
    text = text_in(data)
    if text is None:
        raise Refusal(_("This is not text that can be read. Save it as UTF-8 text, CSV or .xlsx."))
    return read_text(text, filename, join_columns)


def text_in(data: bytes) -> str | None:
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    text = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    return None if text is None or "\x00\x00" in str(text) else str(text)


def _read_workbook(data: bytes, reading: Reading) -> Reading:
    drafts = []
    found = sheets(data)
    for name, rows in found:
        if len(found) > 1 and _ABOUT_SHEET.fullmatch(name):
            reading.warn(_("The sheet “{name}” is left out.").format(name=name))
        else:
            drafts += read_grid(rows, "" if _UNNAMED_SHEET.fullmatch(name) else tidy(name), reading)
    return finish(drafts, reading)


def read_text(text: str, filename: str = "", join_columns: bool = False) -> Reading:
    _check_size(len(text))
    path = PurePath(filename)
    reading = Reading(tidy(path.stem), join_columns)
    text = re.sub("\r\n?|[\f\x85\u2028\u2029]", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    if fenced := _FENCE.fullmatch(text.strip()):
        text = fenced[1]
    elif exports := [code for code in _FENCE.findall(text) if is_json(code) and '"results"' in code]:
        text = "".join(exports)  # a page that shares Foundry tables
    if is_json(text):
        return finish(read_foundry(text, reading), reading)
    if text.count("\n") > MOST_LINES:
        raise Refusal(
            _("That is more than {lines:,} lines. Bring in less at a time.").format(lines=MOST_LINES)
        )
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            reason = _("Line {number} is longer than {most:,} characters.")
            raise Refusal(reason.format(number=number, most=LONGEST_LINE))
    check_count(len(_ROW.findall(text)) - HEAD_ROOM)
    check_size((text.count("|") + text.count("\t")) // 2)
    if path.suffix.lower() in (".csv", ".tsv", ".tab") or text.startswith("sep="):
        return finish(read_grid(delimited_rows(text), "", reading), reading)
    return finish(read_document(text, reading), reading)
