"""Arithmetic on tallies of the ways to reach each value. Every step is paid for before it is taken."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, product
from math import comb, prod

from rules.errors import Refusal
from rules.translation import _

Ways = dict[int, int]


class TooHeavy(Refusal):
    """The odds would take too long. The roll itself is fine."""


class Budget:
    """Counts steps, not time, so an expression has the same answer on every machine."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int, *tallies: Ways) -> None:
        """A step costs more when the tallies it works on hold long numbers."""
        bits = sum(max(ways.values(), default=0).bit_length() for ways in tallies)
        self.left -= steps * (1 + bits // 500)
        if self.left < 0:
            raise TooHeavy(_("The odds of this would take too long to work out. It can still be rolled."))


def tally(pairs: Iterable[tuple[int, int]]) -> Ways:
    ways: defaultdict[int, int] = defaultdict(int)
    for value, count in pairs:
        ways[value] += count
    return dict(ways)


def combined(left: Ways, right: Ways, apply: Callable[[int, int], int], budget: Budget) -> Ways:
    budget.spend(len(left) * len(right), left, right)
    return tally((apply(a, b), m * n) for a, m in left.items() for b, n in right.items())


def added(left: Ways, right: Ways, budget: Budget) -> Ways:
    if not (left and right):
        return {}
    low, width = min(left), len(right)
    size = max(left) - low + 1
    even = max(right) - min(right) + 1 == width and len(set(right.values())) == 1
    if not even or size > len(left) * width:
        return combined(left, right, int.__add__, budget)
    # Adding a fair die is a sliding window, whatever its number of sides.
    budget.spend(2 * (size + width), left)
    padded = [0] * width + [left.get(low + step, 0) for step in range(size)] + [0] * (width - 1)
    running, each = list(accumulate(padded)), max(right.values())
    windows = enumerate(zip(running[width:], running, strict=False), low + min(right))
    return {value: (upto - before) * each for value, (upto, before) in windows if upto != before}


def summed(tallies: Iterable[Ways], budget: Budget) -> Ways:
    total = {0: 1}
    for ways in tallies:
        total = added(total, ways, budget)
    return total


def kept(
    kinds: Sequence[tuple[Ways, int]], places: range, score: Callable[[int], int], budget: Budget
) -> Ways:
    """The total score of the dice in `places` (from the lowest), given each kind of die and how many.

    Faces are dealt out in order from the nearer end, so the dice beyond `places` are never told apart.
    """
    size = sum(count for _ways, count in kinds)
    if len(places) == size:
        scored = [(tally((score(face), n) for face, n in ways.items()), count) for ways, count in kinds]
        return summed((ways for ways, count in scored for _die in range(count)), budget)
    downwards = size - places.start < places.stop
    first, stop = (size - places.stop, size - places.start) if downwards else (places.start, places.stop)
    undealt = [sum(ways.values()) for ways, _count in kinds]
    states: dict[tuple[int, ...], Ways] = {tuple(count for _ways, count in kinds): {0: 1}}
    finished: defaultdict[int, int] = defaultdict(int)
    for face in sorted({face for ways, _count in kinds for face in ways}, reverse=downwards):
        weights, points = [ways.get(face, 0) for ways, _count in kinds], score(face)
        undealt = [left - weight for left, weight in zip(undealt, weights, strict=True)]
        following: defaultdict[tuple[int, ...], Ways] = defaultdict(lambda: defaultdict(int))
        for waiting, totals in states.items():
            # How many of each kind show this face. On a kind's last face, all that are left must.
            options = [
                range(0 if left else count, count + 1 if weight else 1)
                for count, weight, left in zip(waiting, weights, undealt, strict=True)
            ]
            budget.spend(prod(map(len, options)) * (8 + 3 * len(kinds) + size // 16), totals)
            dealt, closing = size - sum(waiting), 0
            for showing in product(*options):
                ways = prod(comb(n, k) * w**k for n, k, w in zip(waiting, showing, weights, strict=True))
                rest = tuple(n - k for n, k in zip(waiting, showing, strict=True))
                if (reached := dealt + sum(showing)) >= stop:
                    closing += ways * prod(left**n for left, n in zip(undealt, rest, strict=True))
                else:
                    _pour(totals, following[rest], points * max(reached - max(dealt, first), 0), ways, budget)
            if closing:
                _pour(totals, finished, points * (stop - max(dealt, first)), closing, budget)
        states = following
    return dict(finished)


def _pour(totals: Ways, into: Ways, gain: int, ways: int, budget: Budget) -> None:
    budget.spend(len(totals) + 5, totals)
    for total, count in totals.items():
        into[total + gain] += count * ways
