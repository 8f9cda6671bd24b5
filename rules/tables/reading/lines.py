"""Tables written as lines: plain, bulleted, or numbered and perhaps wrapped by a PDF."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, pairwise

from rules.tables.reading.columns import is_heading_word
from rules.tables.reading.drafts import Draft, Entry, Reading
from rules.tables.reading.markup import plain
from rules.tables.reading.numbered_lines import read_numbered, row_starts
from rules.tables.reading.numbers import dice_in, ends_of, numbered, spans_in
from rules.tables.totals import DIGIT_DICE, totals_of
from rules.translation import _

_BULLET = re.compile(r"\s*(?:[-*+–—] +(?:\[[ xX]\] )?|[•◦▪▫‣⁃●○■□·►▶➤→◆◇❖✦★\uf0b7\uf0a7]\s*)")
_BOLD = re.compile(r"(\*\*|__)[^*_]+\1:?")
_RUN_IN = re.compile(r"([^:]{2,80}:) (\(?0?[12]\b.*\d.*)")  # Smell (d4): 1. smoke, 2. tar...
_COLUMN = re.compile(r"(?:name|item|encounter|event)s?", re.I)
_WEIGHED = re.compile(r"[x×](\d{1,5}) ?: ?(.+)")
_PERCENT = re.compile(r"(\d{1,3})%(?: ?[:–—-])? (.+)")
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


def _titles_apart(lines: Iterator[Line]) -> Iterator[Line]:
    """A whole table may be run in after its title."""
    run_in = False
    for line in lines:
        found = _RUN_IN.fullmatch(line.text) if line.apart or run_in else None
        run_in = bool(found and not line.listed and dice_in(found[1])[0] and row_starts([found[2]], ""))
        if found and run_in:
            yield Line(found[1], False, False, line.indent, True)
            yield Line(found[2], False, False, line.indent, False)
        else:
            yield line


def read_lines(raw: list[str], title: str, reading: Reading, among_tables: bool) -> tuple[list[Draft], str]:
    """The tables in some lines, and the title in force after them.

    `among_tables` says that the text around has clearer tables, so that loose lines are likely prose.
    """
    lines = list(_titles_apart(_lines(raw)))
    cuts = _titles(lines)
    if not (cuts or title or among_tables) and _stands_above(lines):
        reading.warn(_("“{text}” is read as the title, not as a row.").format(text=lines[0].text))
        cuts = [0]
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
        if is_header and heading.lower().startswith("roll"):
            # "Roll 1d6 a day. On a 6, roll 1d8" ends with the table's dice.
            dice = dice_in(heading.lower().rpartition("roll")[2])[0] or dice
        title = f"{dice} {dice_in(above)[1]}" if is_header else heading
        captioned = index < len(cuts) and _ends_in_caption(section)
        caption = section.pop().text if captioned else ""
        prose = among_tables or (bool(cuts) and not title) or (index < len(cuts) and len(section) == 1)
        found, title = _read_section(section, title, reading, prose)
        drafts += found
        above = caption or ("" if found else title)
    return drafts, title


def _ends_in_caption(lines: list[Line]) -> bool:
    """A line in title case, alone or after numbered rows: the next table's name, not the last row's end."""
    if not lines or lines[-1].listed or not _is_caption(lines[-1].text):
        return False
    rows = [row for line in lines if (row := numbered(line.text))]
    after_rows = len(lines) == 1 or (len(rows) * 3 > len(lines) and bool(rows[-1].text))
    return after_rows and _in_title_case(lines[-1].text)


def _in_title_case(text: str) -> bool:
    return all(word[0].isupper() for at, word in enumerate(text.split()) if not at or len(word) > 3)


def _stands_above(lines: list[Line]) -> bool:
    """The first line is in title case, with the only blank line of a plain list under it."""
    return (
        len(lines) > 3
        and _is_caption(lines[0].text)
        and _in_title_case(lines[0].text)
        and lines[1].apart
        and not any(line.apart for line in lines[2:])
        and not any(line.listed for line in lines[:2])
    )


def _outcomes(dice: str) -> int:
    """How many rows the usual dice have room for."""
    if dice in DIGIT_DICE:
        return len(totals_of(dice).totals)
    ends = ends_of(dice.replace("f", "3"))
    return ends.high - ends.low + 1 if ends else -1


def _titles(lines: list[Line]) -> list[int]:
    """Which lines are titles. "d4 Weather" is one and "2d6 wolves" is not, so what follows decides."""
    whole = lines and _outcomes(dice_in(lines[0].text)[0]) == len(lines) - 1
    if whole and not any(line.apart for line in lines[2:]) and _is_title(lines, 0, {len(lines) - 1}):
        return [0]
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
        if opens and _is_shouted(lines, at):
            return True
        named = is_heading_word(line.text) or bool(_COLUMN.fullmatch(line.text))
        return not at and (named or bool(counted and following.apart))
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
    if line.apart and bare and at > 2 and not following.apart and dice_in(lines[0].text)[0]:
        return min(lengths) > 1  # titled like the first table, though it has too few rows or too many
    alike = bool(dice_in(following.text)[0]) and not start
    return (
        not at and not alike and (not name or (bare and line.text[0] in "dDrR") or (following.apart and bare))
    )


def _is_shouted(lines: list[Line], at: int) -> bool:
    """A line in capitals, above a plain list that is not."""
    below = lines[at + 1 : at + 3]
    return (
        lines[at].text.isupper()
        and len(lines[at].text) > 3
        and _is_caption(lines[at].text)
        and len(below) == 2
        and not below[1].apart
        and not any(line.text.isupper() or line.listed for line in below)
    )


def _read_section(lines: list[Line], title: str, reading: Reading, prose: bool) -> tuple[list[Draft], str]:
    if not lines:
        return [], title
    texts = [line.text for line in lines]
    if entries := _numbers_first(texts) or _by_percent(texts):
        return [Draft(entries, title)], ""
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
    if len(texts) == 1:
        items = re.split(r"[,;] ", texts[0].rstrip("."))
        texts = items if len(items) > 3 and all(len(item.split()) <= 4 for item in items) else texts
    return [Draft([_weighed(text) for text in texts], title)], ""


def _weighed(text: str) -> Entry:
    found = _WEIGHED.fullmatch(text)
    return Entry(found[2], weight=Fraction(found[1])) if found else Entry(text)


def _numbers_first(texts: list[str]) -> list[Entry]:
    """A PDF may give up the whole column of numbers, and then the column of results."""
    half, odd = divmod(len(texts), 2)
    if odd or half < 2 or not all(map(spans_in, texts[:half])) or spans_in(texts[half]):
        return []
    return [Entry(text, spans_in(numbers)) for numbers, text in zip(texts[:half], texts[half:], strict=True)]


def _by_percent(texts: list[str]) -> list[Entry]:
    shares = [found for text in texts if (found := _PERCENT.fullmatch(text))]
    if len(shares) < len(texts) or sum(int(share[1]) for share in shares) != 100:
        return []
    return [Entry(share[2], weight=Fraction(share[1])) for share in shares]


def _is_caption(text: str) -> bool:
    return (
        len(text) <= 60 and text[-1] not in ".!?" and not text.startswith(("#", "!")) and "dice:" not in text
    )


def _looks_like_list(lines: list[Line], title: str) -> bool:
    if (dice := dice_in(title)[0]) and _outcomes(dice) == len(lines):
        return True
    if any(line.apart for line in lines[1:]):
        return False
    if len(lines) > 2 and all(_is_caption(line.text) for line in lines[1:]):
        return True
    # Under a heading, prose is wrapped in mid-sentence or not at all, while each row starts afresh.
    afresh = all(line.text[0].isupper() and ":" not in line.text for line in lines)
    return bool(title) and afresh and len(lines) > (1 if _is_caption(lines[0].text) else 2)


def _read_bullets(lines: list[Line], title: str, reading: Reading) -> list[Draft]:
    drafts = [Draft([], title)]
    margin = min(line.indent for line in lines if line.bullet) + 1
    nested = [line.indent > margin for line in lines if line.bullet]
    # If every outer bullet has bullets under it, it is their title. Otherwise they are its details.
    sizes = [len(list(run)) for is_nested, run in groupby(nested) if is_nested]
    outline = not nested[0] and len(sizes) == nested.count(False) and min(sizes) > 1
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        entries = drafts[-1].entries
        if line.bullet and outline and line.indent <= margin:
            drafts.append(Draft([], line.text.rstrip(":")))
        elif line.bullet and (outline or line.indent <= margin or not entries):
            entries.append(_weighed(line.text))
        elif entries and (line.bullet or not line.apart):
            entries[-1].text += f" {line.text}"
        elif following and following.bullet and _is_caption(line.text) and (entries or not title):
            drafts.append(Draft([], line.text))
        else:
            reading.leave_out(line.text)
            if entries:
                drafts.append(Draft([]))
    return drafts
