"""Numbered lines. A number that starts a line may start a row, or be a quantity in a wrapped one."""

import re
from collections import Counter
from itertools import pairwise

from rules.tables.reading.columns import is_heading_word
from rules.tables.reading.drafts import Draft, Entry, Reading
from rules.tables.reading.numbers import OPEN, Numbered, Span, Spans, alone, dice_in, numbered

Starts = dict[int, Numbered]  # by line


def _follows(before: Spans, after: Spans) -> bool:
    high, low = before[-1].high, after[0].low
    return low == high + 1 or (low % 10 == 1 and high % 10 in (4, 6, 8) and low // 10 == high // 10 + 1)


def _candidates(lines: list[str]) -> Starts:
    found = {at: start for at, line in enumerate(lines) if (start := numbered(line))}
    dashed = sum(start.marked for start in found.values()) * 2 >= len(found)
    for at, after in zip(list(found), [*list(found)[1:], None], strict=False):
        if not found[at].marked and (single := alone(lines[at])):
            fits = _follows(single.spans, found[after].spans) if after else dashed
            found[at] = single if fits else found[at]
    return found


def row_starts(lines: list[str], dice: str) -> Starts:
    """The lines that start rows; none if this is not a numbered list."""
    found = _candidates(lines)
    starts = _without_quantities(found, dice)
    rows = list(starts.values())
    if len(rows) < 2:
        return starts if len(lines) == 1 and rows and rows[0].marked and rows[0].text else {}
    if all(not row.text for row in rows) and len(rows) == len(lines):
        return {}
    if sum(row.marked for row in rows) * 2 > len(rows):
        return starts
    ordered = sorted(row.spans for row in rows)
    steps = sum(_follows(*pair) or pair[0] == pair[1] for pair in pairwise(ordered))
    rising = all(before.spans <= after.spans for before, after in pairwise(rows))
    from_the_top = ordered[0][0].low <= 1
    lower = sum(row.text[:1].islower() for row in rows) * 2 > len(rows)
    if (
        lower
        and not dice
        and sum(_follows(before.spans, after.spans) for before, after in pairwise(rows)) * 2 < steps
    ):
        return {}  # quantities that happen to make a run
    if len(rows) >= len(lines) - min(starts):
        settled = min(starts) == 0 or len(rows) > 2 or not lower
        fits = steps * 2 >= len(rows) or (rising and (from_the_top or not lower))
        return starts if settled and fits and (from_the_top or len(rows) > 2 or not lower) else {}
    if lower:
        return starts if from_the_top and steps == len(rows) - 1 and (len(rows) > 2 or dice) else {}
    return starts if steps * 2 >= len(rows) and (from_the_top or len(rows) > 2) else {}


def _without_quantities(found: Starts, dice: str) -> Starts:
    rows = list(found.values())
    marked = sum(row.marked for row in rows) * 2 > len(rows)
    capitals = sum(row.text[:1].isupper() for row in rows) * 2 >= len(rows)
    by_itself = sum(not row.text for row in rows) * 2 >= len(rows)
    lows = Counter(row.spans[0].low for row in rows)
    highs = {row.spans[-1].high for row in rows}
    top = int(sides[1]) if (sides := re.fullmatch(r"1?d(\d+)", dice)) else OPEN
    starts: Starts = {}
    last: Numbered | None = None
    for (at, row), after in zip(found.items(), [*rows[1:], None], strict=False):
        low = row.spans[0].low
        odd = (marked and not row.marked) or (capitals and row.text[:1].islower())
        if last is None:
            # A title such as "100 Trinkets" comes before row 1.
            before_one = bool(after and after.spans[0].low == 1)
            keep = row.marked or low <= 2 or not before_one or (low - 1 in highs and lows[low] == 1)
        elif by_itself and row.text and not last.text and at - 1 in starts:
            keep = False
        elif _follows(last.spans, row.spans):
            keep = not (odd and (low > top or (after and after.spans[0].low == low)))
        elif (
            low <= 2 and after and _follows(row.spans, after.spans) and not _follows(last.spans, after.spans)
        ):
            keep = True  # the next table
        elif after and _follows(last.spans, after.spans):
            fills_a_hole = lows[low] == 1 and low - 1 in highs
            repeat = low == last.spans[0].low or (marked and row.marked and bool(row.text))
            keep = fills_a_hole or (repeat and not odd)
        else:
            keep = not odd or (not marked and bool(after) and low > last.spans[-1].high and low + 1 in lows)
        if keep:
            starts[at] = last = row
    return starts


def read_numbered(
    lines: list[str], apart: list[bool], starts: Starts, title: str, reading: Reading
) -> list[Draft]:
    places = list(starts)
    drafts = [_opened(lines[: places[0]], title, reading)]
    for index, (at, end) in enumerate(pairwise([*places, len(lines)])):
        row, rest = starts[at], lines[at + 1 : end]
        ends_table = end == len(lines) or _restarts(
            drafts[-1], [starts[one] for one in places[index : index + 3]]
        )
        own = len(rest)
        if ends_table:
            first = 0 if row.text else 1
            own = next((n for n in range(first, len(rest)) if apart[at + 1 + n]), len(rest))
            if end < len(lines) and first < own == len(rest) and _is_title(rest[-1]):
                own -= 1
        text = row.text
        for line in rest[:own]:
            if text and line.isdigit():
                reading.leave_out(line)  # a page number
            elif line != drafts[-1].title:
                text += line if re.search(r"\w-$", text) or not text else f" {line}"
        drafts[-1].entries.append(Entry(text.replace("\xad ", ""), row.spans))
        if end == len(lines):
            for line in rest[own:]:
                reading.leave_out(line)
        elif ends_table:
            drafts.append(_opened(rest[own:], "", reading))
    for draft in drafts:
        draft.entries = _in_order(_unpacked(draft.entries))
    return drafts


def _is_title(line: str) -> bool:
    return len(line) <= 80 and not line[0].islower() and line[-1] not in ".,;"


def _restarts(draft: Draft, rows: list[Numbered]) -> bool:
    this, following, *later = rows
    first = (draft.entries[0].spans if draft.entries else this.spans)[0].low
    low = following.spans[0].low
    carries_on = bool(later) and _follows(this.spans, later[0].spans)
    return (
        low <= max(first, 1)
        and low < this.spans[-1].high
        and bool(draft.entries and later)
        and not carries_on
    )


def _opened(above: list[str], title: str, reading: Reading) -> Draft:
    """A draft, with its title and dice taken from the lines above its first row."""
    draft = Draft([], title)
    for line in above:
        dice, name = dice_in(line)
        if all(map(is_heading_word, name.split())):
            draft.dice = draft.dice or dice
        elif not draft.title and (_is_title(line) or (len(above) == 1 and len(line) <= 80)):
            draft.title = line
        else:
            if re.search(r"\broll\b", line, re.I) and not dice_in(draft.title)[0]:
                draft.dice = draft.dice or dice
            reading.leave_out(line)
    return draft


def _in_order(entries: list[Entry]) -> list[Entry]:
    if len(entries) > 1 and all(entry.spans == (Span(1, 1),) for entry in entries):
        return [Entry(entry.text) for entry in entries]  # Markdown numbers a list of ones by itself
    ordered = sorted(entries, key=lambda entry: entry.spans)
    whole = all(_follows(before.spans, after.spans) for before, after in pairwise(ordered))
    return ordered if whole and entries[-1].spans != (Span(0, 0),) else entries


def _split(entry: Entry, after: Spans) -> tuple[Entry, Entry] | None:
    """The entry cut where its text holds the row that comes `after` another."""
    for place in re.finditer(r"(?<=\S )[(\[]?\d", entry.text[:500]):
        row = numbered(entry.text[place.start() :])
        if row and row.text and _follows(after, row.spans):
            return Entry(entry.text[: place.start()].rstrip(" ,;|"), entry.spans), Entry(row.text, row.spans)
    return None


def _unpacked(entries: list[Entry]) -> list[Entry]:
    """Rows that share lines, numbered across ("1 Pin 2 Key") or down ("1 Pin 4 Key")."""
    across: list[Entry] = []
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        while not (following and _follows(entry.spans, following.spans)) and (
            cut := _split(entry, entry.spans)
        ):
            across.append(cut[0])
            entry = cut[1]
        across.append(entry)
    packed = len(across) >= max(2 * len(entries) - 1, len(entries) + 2)
    if packed and all(_follows(before.spans, after.spans) for before, after in pairwise(across)):
        return across
    done: list[Entry] = []
    while len(entries) > 1:
        left, right, last = [], [], entries[-1].spans
        for entry in entries:
            if not (cut := _split(entry, last)):
                break
            left.append(cut[0])
            right.append(cut[1])
            last = cut[1].spans
        if len(right) < max(2, len(entries) - 2):
            break
        done += [*left, *entries[len(left) :]]
        entries = right
    return [*done, *entries]
