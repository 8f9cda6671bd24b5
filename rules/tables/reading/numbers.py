"""The numbers that a row answers to, and the dice named in a title, however they are written."""

import re
from typing import NamedTuple

OPEN = 10**9  # the far end of "12+" or "1 or less", until the dice are known


class Span(NamedTuple):
    low: int
    high: int


Spans = tuple[Span, ...]

_DASH = "-‐‑‒–—―−﹘－"
_N = r"(?:[-−–+])?\d{1,6}(?!\d)"
_TO = rf"(?:[{_DASH}~…]|--|\.\.\.?|to|thru|through|bis|à)"
_MORE = r"\+|(?:or|and|&) (?:more|higher|above|greater|over|up|better)\b"
_LESS = r"(?:or|and|&) (?:less|lower|fewer|below|under|worse)\b"
_SIGN = r"[<>]=?|[≤≥]|up to|under|below|less than|over|above|more than"
_AND = r" ?(?:[,;/&]|\bor\b|\band\b) ?"
_ONE = re.compile(
    rf"(?P<sign>{_SIGN})? ?(?P<low>{_N})(?: ?{_TO} ?(?P<high>{_N}))?%?"
    rf"(?: ?(?:(?P<more>{_MORE})|(?P<less>{_LESS}|[{_DASH}])))?",
    re.I,
)
_PIECE = rf"(?:[<>]=? ?|[≤≥] ?)?{_N}(?: ?{_TO} ?{_N}(?![a-z]))?%?(?:\+| ?(?:{_MORE}|{_LESS})(?!\d))?"
_LEADING = re.compile(
    rf"[(\[#]?(?P<numbers>{_PIECE}(?:(?:, ?|/| & | or ){_PIECE}(?![a-z])){{0,20}})"
    rf"(?:(?P<mark> ?(?:[.…]{{3,}}|[-=]>|→)|\.\)|\.(?!\d)|[)\]．、]|\ufe0f?\u20e3|"
    rf"::?(?!\d)| ?[{_DASH}=|:](?= )|[–—](?=\D)"
    r"|-(?=(?-i:[A-Z][a-z ]))|,(?= )) ?| |$)",
    re.I,
)

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]?\.?"
_DATES = [
    rf"(?P<day>\d\d?)\.?[- /]{_MONTH}(?:[- /]\d{{2,4}})?",
    rf"{_MONTH}[- /](?P<day>\d\d?)",
    r"\d{4}-(?P<month>\d\d)-(?P<day>\d\d)(?:[ T]00:00(?::00)?)?",
    r"(?P<day>\d\d?)[/.](?P<month>\d\d?)[/.]\d{4}",
]

_DIE = r"\d{0,3}[dw](?:\d{1,5}|%|f)(?:[kd][hl]\d{0,2})?"
_DICE = re.compile(
    rf"(?<![\w'’]){_DIE}(?: ?[+−-] ?{_DIE}| ?\+ ?\d{{1,3}}|[−-]\d{{1,3}}){{0,5}}(?![\w%])", re.I
)


def _number(digits: str) -> int:
    """Noughts alone are the top face: 00 is 100."""
    return 10 ** len(digits) if len(digits) > 1 and not digits.strip("0") else _signed(digits)


def _signed(digits: str) -> int:
    return int(re.sub("[−–]", "-", digits))


def _span(piece: str) -> Span | None:
    if not (found := _ONE.fullmatch(piece)):
        return None
    low = high = _number(found["low"])
    if found["high"]:
        low, high = _signed(found["low"]), _number(found["high"])
        if high == 0 < low:
            high = 10 ** len(str(low))
        low, high = sorted((low, high))
    sign = (found["sign"] or "").lower()
    if sign in ("<", "under", "below", "less than"):
        return Span(-OPEN, high - 1)
    if sign in (">", "over", "above", "more than"):
        return Span(low + 1, OPEN)
    if found["less"] or sign in ("<=", "≤", "up to"):
        return Span(-OPEN, high)
    return Span(low, OPEN if found["more"] or sign else high)


def spans_in(cell: str) -> Spans:
    """The numbers in a cell that holds nothing else, or none."""
    if len(cell) > 100:
        return ()
    cell = re.sub(
        r"^=?[\"'(\[#`]+|(?:[.,]0{1,2})?[\"')\].:`*†‡]*$", "", re.sub(r"(?<=\d),(?=000\b)", "", cell)
    )
    spans: list[Span] = []
    for piece in [cell] if _span(cell) else re.split(_AND, cell):
        if not (span := _span(piece)):
            return ()
        if spans and span.low == spans[-1].high + 1:
            span = Span(spans.pop().low, span.high)
        spans.append(span)
    return tuple(spans)


def spans_in_date(cell: str) -> Spans:
    """The range that a spreadsheet turned into a date: 1-2 comes back as 2-Jan or 1-Feb."""
    for pattern in _DATES:
        if found := re.fullmatch(pattern, cell.lower()):
            month = int(found["month"]) if found["month"].isdigit() else _MONTHS.index(found["month"]) + 1
            return (Span(*sorted((month, int(found["day"]) or 100))),)
    return ()


class Numbered(NamedTuple):
    spans: Spans
    text: str
    marked: bool  # by more than a space, so it can hardly be a quantity such as "3 stale buns"


def numbered(line: str) -> Numbered | None:
    """A line that starts with a row's numbers."""
    if spans := spans_in(line):
        return Numbered(spans, "", True)
    found = _LEADING.match(line)
    if not found:
        return None
    if not (spans := spans_in(found["numbers"])):
        return None
    return Numbered(spans, line[found.end() :], bool(found["mark"]))


def alone(line: str) -> Numbered | None:
    """The other reading of "1 - 3 wolves": row 1, not rows 1 to 3. Only the rows around can tell."""
    found = re.match(rf"(\d{{1,5}})(?: [{_DASH}]|,) (?=\+?\d)", line)
    return Numbered(spans_in(found[1]), line[found.end() :], True) if found else None


def ends_of(dice: str) -> Span | None:
    """The lowest and highest totals of plain dice, such as 2d6."""
    found = re.fullmatch(r"(\d*)d(\d+)", dice.replace("%", "100"))
    return Span(int(found[1] or 1), int(found[1] or 1) * int(found[2])) if found else None


def dice_in(title: str) -> tuple[str, str]:
    """The dice that a title names, if any, and the rest of it: "Weather (d6)" gives d6 and Weather."""
    if formula := re.fullmatch(r"`?dice: ?([^`|\[]+)(?:\|[^`]*)?`?", title, re.I):
        return formula[1].strip(), ""
    if not (found := _DICE.search(title)):
        return "", title
    if doubled := re.fullmatch(r"(.{4,60}?)(?: \1)+", title):  # the header of columns side by side
        return dice_in(doubled[1])
    before = re.sub(r"\b(?:roll(?: an?)?|dice:) ?$", "", title[: found.start()], flags=re.I)
    rest = re.sub(r"[(\[`] ?[)\]`]", "", f"{before} {title[found.end() :]}".replace("  ", " "))
    rest = re.sub(r"^(?:rolls?$|for |on )", "", " ".join(rest.split()).strip(f" :,.{_DASH}"))
    return found[0].lower().replace("w", "d"), rest
