"""A roll's odds, arranged for people: by outcome, and in bands of values that fit a chart."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, fsum
from typing import NamedTuple

from rules.rolls import Odds, Roll
from rules.translation import _

THIN = 0.0005  # tails that hold less than this are folded into one band when there are too many values


class Band(NamedTuple):
    label: str
    chances: dict[str, float]  # by outcome

    @property
    def chance(self) -> float:
        return fsum(self.chances.values())


def fine_percent(chance: Fraction | float) -> str:
    """A chance to a tenth of a percent, never rounded to look certain or impossible."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 else f"{int(chance * 1000 + 0.5) / 10:g}%"


def value_name(roll: Roll, value: int | None) -> str:
    """A result's value as it is shown. In a roll between contestants, it is the winner's place."""
    if value is None:
        return ""
    return _("Contestant {number}").format(number=value + 1) if hasattr(roll, "contestants") else str(value)


@dataclass(frozen=True)
class Outlook:
    roll: Roll

    @cached_property
    def odds(self) -> Odds:
        return self.roll.odds()

    @property
    def cut_off(self) -> str:
        return getattr(self.odds, "note", "")

    @cached_property
    def rows(self) -> list[tuple[str, int | None, Fraction]]:
        """Lowest value first, and results with no value last."""
        rows = [(outcome, value, chance) for (outcome, value), chance in self.odds.items()]
        return sorted(rows, key=lambda row: (row[1] is None, row[1] or 0, row[0]))

    @cached_property
    def outcomes(self) -> dict[str, Fraction]:
        names = dict.fromkeys(outcome for outcome, _value, _chance in self.rows)
        return {
            name: _total(chance for outcome, _v, chance in self.rows if outcome == name) for name in names
        }

    @cached_property
    def values(self) -> list[int]:
        return list(dict.fromkeys(value for _outcome, value, _chance in self.rows if value is not None))

    @cached_property
    def mean(self) -> Fraction | None:
        """None where values are not amounts."""
        if self.rows[-1][1] is None or hasattr(self.roll, "contestants"):
            return None
        weighted = _total(
            (chance for _o, _v, chance in self.rows), (value or 0 for _o, value, _c in self.rows)
        )
        return weighted / sum(self.outcomes.values())

    @property
    def span(self) -> str:
        if self.mean is None:
            return ""
        text = (
            _("From {low}, averaging {mean}") if self.cut_off else _("From {low} to {high}, averaging {mean}")
        )
        mean = f"{float(self.mean):.2f}".rstrip("0").rstrip(".")
        return text.format(low=self.values[0], high=self.values[-1], mean=mean)

    def bands(self, most: int) -> list[Band]:
        """About `most` bands at most. One for a result with no value has no label."""
        labels = self._labels(most)
        bands: defaultdict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        alone = []
        for outcome, value, chance in self.rows:
            if value is None:
                alone.append(Band("", {outcome: float(chance)}))
            else:
                bands[labels[value]][outcome] += float(chance)
        return [*(Band(label, dict(chances)) for label, chances in bands.items()), *alone]

    def _labels(self, most: int) -> dict[int, str]:
        values = self.values
        if len(values) <= most and not self.cut_off:
            return {value: value_name(self.roll, value) for value in values}
        low, high = self._past_tail(self.rows), self._past_tail(reversed(self.rows))
        body = [value for value in values if low <= value <= high]
        width = ceil(len(body) / most)
        labels = {value: f"<{low}" if value < low else f">{high}" for value in values}
        for start in range(0, len(body), width):
            band = body[start : start + width]
            label = _("{low} to {high}") if band[0] < 0 else "{low}–{high}"
            labels |= dict.fromkeys(
                band, label.format(low=band[0], high=band[-1]) if band[1:] else str(band[0])
            )
        return labels

    def _past_tail(self, rows: Iterable[tuple[str, int | None, Fraction]]) -> int:
        tail, edge = 0.0, 0
        for _outcome, value, chance in rows:
            if value is not None and tail < THIN:
                tail, edge = tail + float(chance), value
        return edge


def _total(chances: Iterable[Fraction], weights: Iterable[int] | None = None) -> Fraction:
    # Whole numbers, grouped by denominator, are far quicker than adding thousands of long fractions.
    groups: defaultdict[int, int] = defaultdict(int)
    factors = iter(weights or ())
    for chance in chances:
        groups[chance.denominator] += chance.numerator * next(factors, 1)
    return sum((Fraction(top, bottom) for bottom, top in groups.items()), Fraction())
