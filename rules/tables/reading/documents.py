"""Cuts pasted text or a Markdown note into headings, grids and runs of lines."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from rules.tables.reading.columns import is_heading_word
from rules.tables.reading.drafts import Draft, Reading, shortened
from rules.tables.reading.grids import read_grid
from rules.tables.reading.lines import read_lines
from rules.tables.reading.markup import plain
from rules.tables.reading.numbers import dice_in, numbered, spans_in
from rules.tables.reading.spreadsheets import delimited_rows
from rules.tables.table import LONGEST_NAME
from rules.translation import _

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n[\w\"' -]+:.{0,5000}?\n---[ \t]*$", re.S | re.M)
_HEADING = re.compile(r" {0,3}#{1,6}[ \t]+(.*)")
_QUOTE = re.compile(r"(?: {0,3}>(?![=\d] ?\d*\b)[ ]?)+(?:\[![\w-]+\][+-]? ?)?")
_RULE = re.compile(r"([-=_*])(?: ?\1){2,}")
_NOISE = re.compile(
    r"```.*|~~~.*|\{:.*\}|\+[-=+]+\+|\{\{\w[\w,:-]*|\}\}|\\(?:page|column)|\{\{[<%].*\}\}|\{%.*%\}"
    r"|(?:#[a-z][\w/-]*(?: +|$))+"
)
_CODE = re.compile(r"```(?!(?:md|markdown|te?xt|plain\w*|[ct]sv)\s*$|ad-)[\w-]+\s*")
_SENTENCE = re.compile(r"\w[.:] |[.!]$")
_UNDERLINE = re.compile(r"[\s|:+]*[-–—=][\s|:+=–—-]*")
_BLOCK = re.compile(r"(?:^|\s)\^([\w-]{1,120})$")
_CELL = re.compile(r"(?:\\.|`[^`]{0,300}`|\[\[[^\[\]]{0,300}\]\](?:\\\|)?|\{[^{}]{0,200}\}|[^|])*")

Kind = Literal["heading", "block", "pipes", "lines"]


@dataclass
class Part:
    kind: Kind
    lines: list[str]


def read_document(text: str, reading: Reading) -> list[Draft]:
    parts = list(_parts(_bare_lines(text, reading)))
    among_tables = any(
        part.kind == "pipes" or _is_listed(part.lines) for part in parts if part.kind != "heading"
    )
    drafts: list[Draft] = []
    latest: list[Draft] = []
    listed: list[Draft] = []
    heading = title = ""
    for part in parts:
        if part.kind == "heading":
            heading = title = plain(part.lines[0]).rstrip("# ")[: LONGEST_NAME * 2]
            continue
        if part.kind == "block":
            for draft in latest:
                draft.block = draft.block or part.lines[0]
            continue
        if part.kind == "pipes":
            found, title = _read_pipes(part.lines, title or heading, reading), ""
        elif rows := _rows_in(part.lines):
            found, title = read_grid(rows, title, reading), ""
        else:
            found, title = read_lines(part.lines, title, reading, among_tables)
            listed += found
        drafts += found
        latest = found or latest
    if len(listed) == len(drafts):
        return drafts
    prose = {id(draft): draft for draft in listed if _is_prose(draft)}
    for draft in prose.values():
        for entry in draft.entries:
            reading.leave_out(entry.text)
    return [draft for draft in drafts if id(draft) not in prose]


def _is_prose(draft: Draft) -> bool:
    """Beside a grid, two or three sentences with no numbers, dice or block id are remarks on it."""
    if draft.spans or draft.block or dice_in(draft.title)[0] or len(draft.entries) > 3:
        return False
    return all(_SENTENCE.search(entry.text) for entry in draft.entries)


def _without(text: str, opening: str, closing: str) -> str:
    """The text without its comments."""
    kept, at = [], 0
    while (start := text.find(opening, at)) >= 0 and (end := text.find(closing, start + len(opening))) >= 0:
        kept.append(text[at:start])
        at = end + len(closing)
    return "".join([*kept, text[at:]])


def _bare_lines(text: str, reading: Reading) -> Iterator[str]:
    in_code = False  # such as a plug-in's stat block
    for line in _without(_without(_FRONT_MATTER.sub("", text), "<!--", "-->"), "%%", "%%").split("\n"):
        if quote := _QUOTE.match(line):
            line = line[quote.end() :]
        if line.startswith("```"):
            in_code = bool(_CODE.fullmatch(line))
            if in_code:
                reading.warn(_("The block of code under “{line}” is left out.").format(line=shortened(line)))
        if in_code or _NOISE.fullmatch(line.strip()):
            continue
        block = _BLOCK.search(line.rstrip()[-130:])
        if block and (rest := line.rstrip().removesuffix(f"^{block[1]}")).strip():
            yield from (rest, f"^{block[1]}")
        else:
            yield line


def _cells(line: str) -> list[str]:
    line = line.strip().removeprefix("|")
    cells, at = [], 0
    while at < len(line):
        found = _CELL.match(line, at)
        assert found
        cells.append(found[0])
        at = found.end() + 1
    return cells


def _parts(source: Iterator[str]) -> Iterator[Part]:
    lines = list(source)
    piped = ["|" in line and (line.lstrip().startswith("|") or len(_cells(line)) > 1) for line in lines]
    marked: list[tuple[Kind, str]] = []
    for at, line in enumerate(lines):
        bare = line.strip()
        beside_pipes = any(piped[max(at - 1, 0) : at]) or any(piped[at + 1 : at + 2])
        if piped[at] and (bare.startswith("|") or (beside_pipes and not _is_item(bare))):
            marked.append(("pipes", line))
        elif (heading := _HEADING.fullmatch(line)) and not is_heading_word(heading[1].strip()):
            marked.append(("heading", heading[1]))
        elif heading:
            marked.append(("lines", ""))
        elif block := _BLOCK.match(bare):
            marked.append(("block", block[1]))
        elif not _RULE.fullmatch(bare):
            marked.append(("lines", line))
        elif (
            at
            and marked[-1][0] == "lines"
            and lines[at - 1].strip()
            and (at == 1 or not lines[at - 2].strip())
        ):
            marked[-1] = ("heading", marked[-1][1])
        else:
            marked.append(("lines", ""))
    # Some pastes put a blank line after every row of a table.
    for at in range(1, len(lines) - 1):
        if (
            piped[at - 1]
            and piped[at + 1]
            and not lines[at].strip()
            and not _opens_table(lines[at + 1 : at + 4])
        ):
            marked[at] = ("pipes", "")
    for kind, run in groupby(marked, key=lambda mark: mark[0]):
        texts = [text for _kind, text in run if text or kind != "pipes"]
        yield Part(kind, texts[-1:] if kind == "heading" else texts)


def _is_item(line: str) -> bool:
    """A list's item that happens to hold a bar."""
    return bool(re.match(r"(?:[-*•]|\d+[.)]) +[^|\s]", line))


def _opens_table(lines: list[str]) -> bool:
    first = plain(next(iter(_cells(lines[0])), ""))
    if _UNDERLINE.fullmatch(lines[0]):
        return False
    start = numbered(first)
    second = next((line for line in lines[1:] if line.strip()), "")
    return bool(
        _UNDERLINE.fullmatch(second)
        or dice_in(first)[0]
        or (start and start.spans[0].low == 1 and lines[1:2] != [""])
    )


def _is_listed(lines: list[str]) -> bool:
    return sum(bool(re.match(r"\s*(?:[-*•]|\d+[.)])\s", line)) for line in lines) > 1


def _read_pipes(lines: list[str], title: str, reading: Reading) -> list[Draft]:
    rules = {at for at, line in enumerate(lines) if (at == 1 or "--" in line) and _UNDERLINE.fullmatch(line)}
    rows = [_cells(line) for at, line in enumerate(lines) if at not in rules]
    if not rows:
        return []
    headed = 1 in rules and any(cell.strip() for cell in rows[0])
    width = Counter(map(len, rows)).most_common(1)[0][0]
    if headed and len(rows[0]) >= width > 0:
        # A bar that was not escaped belongs to the last cell.
        width = len(rows[0])
        rows = [[*row[: width - 1], "|".join(row[width - 1 :]).rstrip("| ")] for row in rows]
    return read_grid([[plain(cell) for cell in row] for row in rows], title, reading, headed)


def _rows_in(lines: list[str]) -> list[list[str]]:
    """The cells of lines copied from a spreadsheet or CSV file, or lined up with spaces; none in a list."""
    filled = [line for line in lines if line.strip()]
    if not filled:
        return []
    parted = [line for line in filled if re.match(r"\s*(?:[^\s•◦▪*-]|-\d)[^\t]*\t\s*\S", line)]
    if len(parted) * 2 >= len(filled) or any(_is_header(line.split("\t")) for line in parted[:1]):
        return delimited_rows("\n".join(lines), "\t")
    for delimiter in ";,":
        split = [[cell.strip('" ') for cell in line.split(delimiter)] for line in filled]
        counted = sum(
            len(row) > 1 and bool(spans_in(row[0])) and not spans_in(row[1].split(" ")[0]) for row in split
        )
        tight = sum(bool(re.match(rf"[^{delimiter}]*{delimiter}\S", line)) for line in filled)
        if any(map(_is_header, split[:3])) or (
            len(filled) > 1 and min(counted, tight) * 3 >= len(filled) * 2
        ):
            return delimited_rows("\n".join(lines), delimiter)
    spaced = [
        [plain(cell) for cell in re.split(r"\s{2,}", line.strip())] if line.strip() else [] for line in lines
    ]
    width, count = Counter(len(row) for row in spaced if row).most_common(1)[0]
    lined_up = width > 2 and count > 1 and count >= len(filled) - 2 and max(map(len, spaced)) == width
    return spaced if lined_up and sum(bool(row and numbered(row[0])) for row in spaced) >= count - 1 else []


def _is_header(cells: list[str]) -> bool:
    words = [cell.strip() for cell in cells if cell.strip()]
    if len(words) < 2 or any(len(word) > 40 for word in words):
        return False
    return is_heading_word(dice_in(words[0])[1]) or is_heading_word(words[1])
