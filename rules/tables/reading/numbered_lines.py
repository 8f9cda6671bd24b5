"""Numbered lines. A number that starts a line may start a row, or be a quantity in a wrapped one."""

import re
from collections import Counter
from itertools import pairwise

from rules.tables.reading.columns import is_heading_word
from rules.tables.reading.drafts import Draft, Entry, Reading
from rules.tables.reading.numbers import OPEN, Numbered, Span, Spans, alone, dice_in, numbered

Starts = dict[int, Numbered]  # by line

# A line that ends so is not finished, whatever starts the next.
_DANGLING = re.compile(
    r" (?:an?|at|by|from|of|and|or|with|the|than|is|are|worth|holds|contains|containing|carrying)$"
)


def _follows(before: Spans, after: Spans) -> bool:
    high, low = before[-1].high, after[0].low
    return low == high + 1 or (low % 10 == 1 and high % 10 in (4, 6, 8) and low // 10 == high // 10 + 1)


def _candidates(lines: list[str]) -> Starts:
    found = {at: start for at, line in enumerate(lines) if (start := numbered(line))}
    if all(start.spans[0].low > 0 for start in found.values()):
        # "+1 sword" is a bonus, unless the numbers come up from below nought.
        found = {at: start for at, start in found.items() if start.marked or lines[at][0] != "+"}
    # Backwards, so that the row after is settled. A wrapped line may come between it and this one.
    after: list[Numbered] = []
    heads = [(alone(lines[at]) or row).spans for at, row in found.items()]
    dashed = sum(_follows(*pair) for pair in pairwise(heads)) * 2 >= len(heads) and any(
        row.marked or alone(lines[at]) for at, row in list(found.items())[:-1]
    )
    for at in reversed(list(found)):
        if not found[at].marked and (single := alone(lines[at])):
            downwards = single.spans[0].low == found[at].spans[-1].high
            nearby = [row for row in after[-2:] if row.marked or row is after[-1]]
            if downwards or (any(_follows(single.spans, row.spans) for row in nearby) if after else dashed):
                found[at] = single
        after.append(found[at])
    return found


def row_starts(lines: list[str], dice: str) -> Starts:
    """The lines that start rows; none if this is not a numbered list."""
    found = _candidates(lines)
    starts = _without_quantities(found, lines, dice)
    rows = list(starts.values())
    if len(rows) < 2:
        if len(lines) != 1 or not rows or not rows[0].text:
            return {}
        return starts if rows[0].marked or len(_unpacked([Entry(rows[0].text, rows[0].spans)])) > 2 else {}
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
    if not rising and len(rows) < len(found) == len(lines) and not dice:
        return {}  # a quantity on every line, some of which make a run
    if len(rows) >= len(lines) - min(starts):
        settled = min(starts) == 0 or len(rows) > 2 or not lower
        fits = steps * 2 >= len(rows) or (rising and _fill_a_die(ordered, dice, lower))
        return starts if settled and fits and (from_the_top or len(rows) > 2 or not lower) else {}
    if lower:
        return starts if from_the_top and steps == len(rows) - 1 and (len(rows) > 2 or dice) else {}
    # Gaps and overlaps break the run, but the numbers still climb from the first line.
    faulty = rising and from_the_top and min(starts) <= 1 and len(rows) * 4 > len(lines)
    if faulty and (dice or len(rows) > 2) and _fill_a_die(ordered, dice, lower):
        return starts
    return starts if steps * 2 >= len(rows) and (from_the_top or len(rows) > 2) else {}


def _fill_a_die(ordered: list[Spans], dice: str, lower: bool) -> bool:
    """Whether rising numbers with gaps are rolls, as in 1, 3, 6, and not quantities, as in 1, 5, 50."""
    low, high = ordered[0][0].low, ordered[-1][-1].high
    if low == high:
        return False
    if dice:
        return low <= 1 or not lower
    if not lower and (low <= 1 or any(span.low != span.high for spans in ordered for span in spans)):
        return True
    covered = sum(span.high - span.low + 1 for spans in ordered for span in spans)
    return (low <= 1 or not lower) and covered * 3 > (high - low + 1) * 2


def _without_quantities(found: Starts, lines: list[str], dice: str) -> Starts:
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
        low, lower = row.spans[0].low, row.text[:1].islower()
        odd = (marked and not row.marked) or (capitals and lower)
        fills_a_hole = lows[low] == 1 and low - 1 in highs
        leads_on = bool(after and _follows(row.spans, after.spans))
        if last is None:
            # A title such as "100 Trinkets" comes before row 1.
            if row.marked or low <= 2 or not lows[1] or fills_a_hole or (leads_on and not lower):
                starts[at] = last = row
            continue
        follows = _follows(last.spans, row.spans)
        passed_over = bool(after and _follows(last.spans, after.spans))
        if by_itself and row.text:
            keep = follows and not passed_over and (bool(last.text) or at - 1 not in starts)
        elif not (by_itself or row.text) and low == row.spans[-1].high:
            # A page's number, or the last word of a row, unless there is room for such a row.
            keep = last.spans[-1].high < low <= min(top, last.spans[-1].high + 10) and not passed_over
        elif _DANGLING.search(lines[at - 1]) and not leads_on:
            keep = not odd and (follows or bool(after and not passed_over))
        elif follows and after and passed_over:
            keep = not (odd or (lower and not after.text[:1].islower()))
        elif follows:
            keep = not (odd and low > top)
        elif low <= 2 and leads_on and not passed_over:
            keep = True  # the next table
        elif passed_over:
            repeat = low == last.spans[0].low or (marked and row.marked and bool(row.text))
            keep = (fills_a_hole and (row.marked or not lower or last.text[:1].islower())) or (
                repeat and not odd
            )
        else:
            keep = not odd or (not marked and bool(after) and low > last.spans[-1].high and low + 1 in lows)
        if keep:
            starts[at] = last = row
    return starts


def read_numbered(
    lines: list[str], apart: list[bool], starts: Starts, title: str, reading: Reading
) -> list[Draft]:
    places = list(starts)
    drafts = [_opened(lines[: places[0]], apart, title, reading)]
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
            if text and line.isdigit() and not _DANGLING.search(text):
                reading.leave_out(line)  # a page number
            elif line != drafts[-1].title:
                text += line if re.search(r"\w-$", text) or not text else f" {line}"
        drafts[-1].entries.append(Entry(text.replace("\xad ", ""), row.spans))
        if end == len(lines):
            for line in rest[own:]:
                reading.leave_out(line)
        elif ends_table:
            drafts.append(_opened(rest[own:], apart[at + 1 + own : end], "", reading))
    for draft in drafts:
        draft.entries = _in_order(_unpacked(draft.entries))
    return drafts


def _is_title(line: str) -> bool:
    return len(line) <= 80 and not line[0].islower() and line[-1] not in ".,;"


def _is_header(line: str) -> bool:
    return all(map(is_heading_word, dice_in(line)[1].split()))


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


def _opened(above: list[str], apart: list[bool], title: str, reading: Reading) -> Draft:
    """A draft, with its title and dice taken from the lines above its first row."""
    draft = Draft([], title)
    nearest = max(
        (at for at, line in enumerate(above) if apart[at] and _is_title(line) and not _is_header(line)),
        default=0,
    )
    for at, line in enumerate(above):
        dice = dice_in(line)[0]
        if _is_header(line):
            draft.dice = draft.dice or dice
        elif (
            at >= nearest
            and not dice_in(draft.title)[1]
            and (_is_title(line) or (len(above) == 1 and len(line) <= 80))
        ):
            draft.title = f"{draft.title} {line}".strip()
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
        if not (row and row.text and _follows(after, row.spans)):
            continue
        if row.marked or not (row.text[0].islower() and entry.text[0].isupper()):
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
