"""What each column of a grid is for, going by its heading and its cells."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from rules.tables.reading.drafts import is_name
from rules.tables.reading.numbers import Spans, dice_in, spans_in, spans_in_date

_ROLL = re.compile(
    r"(?:(?:die|dice) )?(?:rolls?|rolled|range|total|score)|die|dice|d|#|no\.?|nr\.?|n|num|number|id|index"
    r"|wurf|würfel|jet|dés?|tirada|dados?"
)
_WEIGHT = re.compile(r"weight(?:s|ing)?|wt\.?|freq(?:uency)?|gewicht(?:ung)?|poids|peso")
_CHANCE = re.compile(r"(?:% )?(?:chances?|probability|odds|likelihood|percent(?:age)?)(?: \(?%\)?)?|%")
_LOW = re.compile(r"(?:(?:roll|range) ?)?(?:min(?:imum)?|low(?:er)?|from|start|von)\.?(?: ?(?:roll|range))?")
_HIGH = re.compile(
    r"(?:(?:roll|range) ?)?(?:max(?:imum)?|high(?:er)?|upper|to|end|bis)\.?(?: ?(?:roll|range))?"
)
_NOTHING = {"", "-", "–", "—"}


def is_heading_word(text: str) -> bool:
    """Whether it says what a column holds, and so is neither a row nor a table's name."""
    word = text.lower()
    return not is_name(word) or any(kind.fullmatch(word) for kind in (_ROLL, _WEIGHT, _CHANCE, _LOW, _HIGH))


@lru_cache(maxsize=1024)
def cell_spans(cell: str) -> Spans:
    return spans_in(cell) or spans_in_date(cell)


@dataclass
class Column:
    heading: str
    cells: list[str]

    def __post_init__(self) -> None:
        self.spans = [cell_spans(cell) for cell in self.cells]
        self.found = [spans for spans in self.spans if spans]
        self.word = self.heading.lower().replace("_", " ").rstrip(":")

    @property
    def numeric(self) -> bool:
        return len(self.found) * 3 >= sum(cell not in _NOTHING for cell in self.cells) * 2 and bool(
            self.found
        )

    @property
    def headed_roll(self) -> bool:
        return bool(dice_in(self.heading)[0] or _ROLL.fullmatch(self.word))

    @property
    def headed_weight(self) -> bool:
        """A chance column that holds ranges is the dice's column under another name."""
        if _CHANCE.fullmatch(self.word):
            return not self.ranged and any(re.match(r"[\d.]", cell) for cell in self.cells)
        return bool(_WEIGHT.fullmatch(self.word))

    @property
    def ranged(self) -> bool:
        return any(low != high for spans in self.found for low, high in spans)

    @property
    def runs_on(self) -> bool:
        """Most of its numbers start where another row's stop, as a table's do and prices do not."""
        ordered = sorted(self.found)
        steps = sum(after[0].low == before[-1].high + 1 for before, after in pairwise(ordered))
        return steps * 4 >= (len(ordered) - 1) * 3

    @property
    def rises(self) -> bool:
        return all(before < after for before, after in pairwise(self.found))

    def tens_of(self, units: Column) -> list[str]:
        """The d66 numbers, if this column is the first d6 and the other is the second."""
        if self.ranged or not self.spans[0] or units.rises or not all(units.spans):
            return []
        pairs: list[tuple[int, int, int]] = []
        for ten, unit in zip(self.spans, units.spans, strict=True):
            pairs.append((ten[0].low if ten else pairs[-1][0], *unit[0]))
        faces = all(1 <= face <= 6 for pair in pairs for face in pair)
        shared = len({pair[0] for pair in pairs}) * 2 <= len(pairs)
        if not (faces and shared and all(before < after for before, after in pairwise(pairs))):
            return []
        return [f"{ten}{low} to {ten}{high}" for ten, low, high in pairs]

    def is_low_of(self, high: Column) -> bool:
        if not self.numeric:
            return False
        if _LOW.fullmatch(self.word) and _HIGH.fullmatch(high.word):
            return True
        if not (high.numeric and len(self.found) > 1) or high.headed_weight or is_name(high.heading):
            return False
        tops = [top or low for low, top in zip(self.spans, high.spans, strict=True)]
        pairs = [(top, low) for top, low in zip(tops, self.spans[1:], strict=False) if top and low]
        return bool(pairs) and all(low[0].low == top[0].high + 1 for top, low in pairs)
