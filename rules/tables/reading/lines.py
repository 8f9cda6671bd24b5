"""Tables written as lines: plain, bulleted, or numbered and perhaps wrapped by a PDF."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from rules.tables.reading.columns import is_heading_word
from rules.tables.reading.drafts import Draft, Entry, Reading
from rules.tables.reading.markup import plain
from rules.tables.reading.numbered_lines import read_numbered, row_starts
from rules.tables.reading.numbers import dice_in, numbered
from rules.tables.totals import DIGIT_DICE, totals_of

_BULLET = re.compile(r"\s*(?:[-*+–—] +(?:\[[ xX]\] )?|[•◦▪▫‣⁃●○■□·►▶➤→◆◇❖✦★\uf0b7\uf0a7]\s*)")
_BOLD = re.compile(r"(\*\*|__)[^*_]+\1:?")
_LONGEST_TITLE = 80


@dataclass
class Line:
    text: str
    bullet: bool
    bold: bool
    indent: int
    apart: bool  # a blank line, or nothing, comes before it

    @property
    def listed(self) -> bool:
        return self.bullet or bool(numbered(self.text))


def _lines(raw: list[str]) -> Iterator[Line]:
    for before, line in pairwise(["", *raw]):
        bullet = _BULLET.match(line.replace("\t", " "))
        if text := plain(line[bullet.end() :] if bullet else line):
            indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
            yield Line(text, bool(bullet), bool(_BOLD.fullmatch(line.strip())), indent, not before.strip())


def read_lines(raw: list[str], title: str, reading: Reading, among_tables: bool) -> tuple[list[Draft], str]:
    """The tables in some lines, and the title in force after them.

    `among_tables` says that the text around has clearer tables, so that loose lines are likely prose.
    """
    lines = list(_lines(raw))
    cuts = _titles(lines)
    sections = [(title, lines[: cuts[0]] if cuts else lines)]
    sections += [
        (lines[at].text.rstrip(":"), lines[at + 1 : end]) for at, end in pairwise([*cuts, len(lines)])
    ]
    drafts: list[Draft] = []
    above, captioned = title, False
    for index, (heading, section) in enumerate(sections):
        dice, name = dice_in(heading)
        # "d6 Encounter" under a heading is the top of that heading's table.
        is_header = index and dice and above and (captioned or len(cuts) == 1 or is_heading_word(name))
        title = f"{dice} {dice_in(above)[1]}" if is_header else heading
        captioned = index < len(cuts) and _ends_in_caption(section)
        caption = section.pop().text if captioned else ""
        found, title = _read_section(section, title, reading, among_tables or (bool(cuts) and not title))
        drafts += found
        above = caption or ("" if found else title)
    return drafts, title


def _ends_in_caption(lines: list[Line]) -> bool:
    """A line in title case, alone or after numbered rows: the next table's name, not the last row's end."""
    if not lines or lines[-1].listed or not _is_caption(lines[-1].text):
        return False
    rows = [row for line in lines if (row := numbered(line.text))]
    words = [word for at, word in enumerate(lines[-1].text.split()) if not at or len(word) > 3]
    after_rows = len(lines) == 1 or (len(rows) * 3 > len(lines) and bool(rows[-1].text))
    return after_rows and all(word[0].isupper() for word in words)


def _outcomes(dice: str) -> int:
    """How many rows the usual dice have room for."""
    if dice in DIGIT_DICE:
        return len(totals_of(dice).totals)
    found = re.fullmatch(r"(\d*)d(\d+)", dice.replace("%", "100").replace("f", "3"))
    return int(found[1] or 1) * (int(found[2]) - 1) + 1 if found else -1


def _titles(lines: list[Line]) -> list[int]:
    """Which lines are titles. "d4 Weather" is one and "2d6 wolves" is not, so what follows decides."""
    titles: list[int] = []
    end = paragraph_end = len(lines)
    for at in reversed(range(len(lines))):
        if _is_title(lines, at, {end - at - 1, paragraph_end - at - 1}):
            titles.append(end := at)
        if lines[at].apart:
            paragraph_end = at
    return titles[::-1]


def _is_title(lines: list[Line], at: int, lengths: set[int]) -> bool:
    line = lines[at]
    if len(line.text) > _LONGEST_TITLE or line.listed:
        return False
    following = lines[at + 1] if at + 1 < len(lines) else None
    start = numbered(following.text) if following else None
    opens = line.apart or not at
    dice, name = dice_in(line.text)
    if at and (before := numbered(lines[at - 1].text)) and not before.text:
        return False  # the text of a row whose number has a line to itself
    if line.bold and opens:
        return not (following and following.bold and not dice and max(lengths) > 0)
    if not following:
        return False
    if line.text.endswith(":") and opens and (not start or start.spans[0].low <= 2):
        return True
    if not dice:
        counted = re.search(r"\btable$|^table\b", line.text, re.I)
        return not at and (is_heading_word(line.text) or bool(counted and following.apart))
    if following.bullet:
        return opens
    if start and (start.marked or not start.text[:1].islower()):
        lowest = int(dice.partition("d")[0] or 1)
        return (
            opens or start.spans[0].low <= lowest or (dice in DIGIT_DICE and start.spans[0].low in (11, 111))
        )
    bare = bool(re.match(r"(?i:roll )?[dD][\d%]|.*[(\[]\w+[)\]]$", line.text)) and not name[:1].islower()
    if at and name[:1].islower() and dice_in(lines[at - 1].text)[0]:
        return False
    if _outcomes(dice) in lengths:
        return (opens and (bare or not name[:1].islower() or line.text[0] in "dD")) or (
            bare and line.text[0] in "dD"
        )
    alike = bool(dice_in(following.text)[0]) and not start
    return (
        not at and not alike and (not name or (bare and line.text[0] in "dDrR") or (following.apart and bare))
    )


def _read_section(lines: list[Line], title: str, reading: Reading, prose: bool) -> tuple[list[Draft], str]:
    if not lines:
        return [], title
    texts = [line.text for line in lines]
    # A list inside a row is part of that row.
    margin = next((line.indent for line in lines if line.listed), 0)
    starts = row_starts([line.text if line.indent < margin + 3 else "…" for line in lines], dice_in(title)[0])
    bullets = sum(line.bullet for line in lines)
    if starts and (len(starts) * 2 > bullets or not any(lines[at].bullet for at in starts)):
        return read_numbered(texts, [line.apart for line in lines], starts, title, reading), ""
    if bullets > 1:
        return _read_bullets(lines, title, reading), ""
    if prose and not _looks_like_list(lines, title):
        for text in texts:
            if "dice:" not in text and not _is_caption(text):
                reading.leave_out(text)
        captions = [text for text in texts if _is_caption(text)]
        for caption in captions[:-1]:
            reading.leave_out(caption)
        return [], captions[-1] if captions else title
    if (count := re.match(r"(\d+) [A-Z]", texts[0])) and int(count[1]) == len(texts) - 1 >= 6:
        title, texts = texts[0], texts[1:]  # "20 Tavern Names"
    return [Draft([Entry(text) for text in texts], title)], ""


def _is_caption(text: str) -> bool:
    return (
        len(text) <= 60 and text[-1] not in ".!?" and not text.startswith(("#", "!")) and "dice:" not in text
    )


def _looks_like_list(lines: list[Line], title: str) -> bool:
    if (dice := dice_in(title)[0]) and _outcomes(dice) == len(lines):
        return True
    return len(lines) > 2 and all(_is_caption(line.text) and not line.apart for line in lines[1:])


def _read_bullets(lines: list[Line], title: str, reading: Reading) -> list[Draft]:
    drafts = [Draft([], title)]
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        entries = drafts[-1].entries
        if line.bullet:
            entries.append(Entry(line.text))
        elif entries and not line.apart:
            entries[-1].text += f" {line.text}"
        elif following and following.bullet and _is_caption(line.text) and (entries or not title):
            drafts.append(Draft([], line.text))
        else:
            reading.leave_out(line.text)
            if entries:
                drafts.append(Draft([]))
    return drafts
