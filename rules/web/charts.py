"""A bar chart, drawn as SVG with its figures as a table. Build a `Chart`, then in a template:

{% include "charts/bars.html" with chart=chart %}
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, NamedTuple

# Across, places are percentages, so that the chart fills any width while its text keeps one size.
TOP, BASE, HEIGHT = 18, 138, 158
CHARACTERS_ACROSS = 46  # of label text, on a small phone


class Slice(NamedTuple):
    amount: float
    tone: str = ""  # great, good, mixed, bad, awful or neutral; otherwise the accent colour


class Bar(NamedTuple):
    label: str
    slices: Sequence[Slice]  # stacked from the bottom
    figure: str  # its amount as shown, such as "12%"
    note: str = ""  # for the table and the tooltip
    expected: float | None = None  # drawn as a line across the bar
    marked: bool = False  # such as the value just rolled

    @property
    def amount(self) -> float:
        return sum(part.amount for part in self.slices)


class Key(NamedTuple):
    label: str
    tone: str = ""
    figure: str = ""


@dataclass(frozen=True)
class Chart:
    title: str  # what it shows, for those who cannot see it
    bars: Sequence[Bar]
    label_heading: str
    figure_heading: str
    note_heading: str = ""  # without one, the table has no column of notes
    keys: Sequence[Key] = ()
    caption: str = ""

    base, height = BASE, HEIGHT

    def columns(self) -> list[dict[str, Any]]:
        if not self.bars:
            return []
        tallest = max(max(bar.amount, bar.expected or 0) for bar in self.bars) or 1
        scale = (BASE - TOP) / tallest
        slot = min(100 / len(self.bars), 30)
        margin = (100 - slot * len(self.bars)) / 2
        labelled = self._spaced([bar.label for bar in self.bars])
        figured = self._spaced([bar.figure for bar in self.bars])
        if len(figured) < len(self.bars):
            figured = {
                max(range(len(self.bars)), key=lambda at: (self.bars[at].marked, self.bars[at].amount))
            }
        columns = []
        for index, bar in enumerate(self.bars):
            left, top, slices = margin + slot * index, float(BASE), []
            for part in bar.slices:
                height = max(part.amount * scale, 1) if part.amount else 0
                top -= height
                slices.append({"y": f"{top:.1f}", "height": f"{height:.1f}", "tone": part.tone})
            line = None if bar.expected is None else BASE - bar.expected * scale
            columns.append(
                {
                    "bar": bar,
                    "slices": slices,
                    "x": f"{left + slot * 0.09:.2f}%",
                    "width": f"{slot * 0.82:.2f}%",
                    "middle": f"{left + slot / 2:.2f}%",
                    "expected": "" if line is None else f"{line - 1:.1f}",
                    "figure_y": f"{min(top, line or top) - 5:.1f}" if index in figured else "",
                    "labelled": index in labelled,
                }
            )
        return columns

    @staticmethod
    def _spaced(texts: list[str]) -> set[int]:
        """Which of a row of texts to show, so that none overlap."""
        every = ceil(len(texts) * (max(map(len, texts)) + 0.4) / CHARACTERS_ACROSS)
        return set(range((every - 1) // 2, len(texts), every))
