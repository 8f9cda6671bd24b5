"""Exact odds, found by running a rule once for every way its dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.dice import Dice

if TYPE_CHECKING:
    from rules.rolls import Result, Roll


class Spread(NamedTuple):
    """What a rule can answer, each with its number of ways out of `total`."""

    ways: tuple[tuple[Any, int], ...]
    total: int


class EveryFall(Dice):
    """Replays one path through a rule's dice; `advance` moves to the next, like an odometer."""

    def __init__(self) -> None:
        super().__init__()
        self.spreads: list[Spread] = []
        self.path: list[int] = []
        self.depth = 0
        self.ways = self.out_of = 1

    def _choose(self, find: Callable[..., Spread], *args: Hashable) -> Any:
        depth = self.depth
        if depth == len(self.path):
            self.spreads.append(find(*args))
            self.path.append(0)
        spread = self.spreads[depth]
        answer, ways = spread.ways[self.path[depth]]
        self.depth += 1
        self.ways *= ways
        self.out_of *= spread.total
        return answer

    def advance(self) -> bool:
        self.depth = 0
        self.ways = self.out_of = 1
        while self.path and self.path[-1] + 1 == len(self.spreads[-1].ways):
            self.path.pop()
            self.spreads.pop()
        if self.path:
            self.path[-1] += 1
        return bool(self.path)

    def roll(self, sides: int, why: str = "", lowest: int = 1) -> int:
        face: int = self._choose(_one_die, sides, lowest)
        return face

    def total(self, count: int, sides: int, why: str = "") -> int:
        return self.part(_sum, count, sides) if count else 0

    def drop(self, positions: Iterable[int]) -> None:
        """Nothing is recorded, so there is nothing to mark."""

    def throw(self, roll: Roll) -> Result:
        return self.part(_throw, roll)

    def part[H: Hashable](self, rule: Callable[..., H], *args: Hashable) -> H:
        answer: H = self._choose(spread_of, rule, *args)
        return answer


@lru_cache(maxsize=64)
def _one_die(sides: int, lowest: int) -> Spread:
    return Spread(tuple((face, 1) for face in range(lowest, lowest + sides)), sides)


def _sum(dice: Dice, count: int, sides: int) -> int:
    return dice.total(count - 1, sides) + dice.roll(sides)


def _throw(dice: Dice, roll: Roll) -> Result:
    return roll.roll(dice)


@lru_cache(maxsize=4096)
def spread_of(rule: Callable[..., Hashable], *args: Hashable) -> Spread:
    # Whole numbers, grouped by denominator, are several times quicker than adding fractions.
    groups: defaultdict[int, Counter[Hashable]] = defaultdict(Counter)
    dice = EveryFall()
    more = True
    while more:
        answer = rule(dice, *args)
        groups[dice.out_of][answer] += dice.ways
        more = dice.advance()
    total = lcm(*groups)
    merged: Counter[Hashable] = Counter()
    for out_of, group in groups.items():
        for answer, ways in group.items():
            merged[answer] += ways * (total // out_of)
    return Spread(tuple(merged.items()), total)


def chances[H: Hashable](rule: Callable[..., H], *args: Hashable) -> dict[H, Fraction]:
    """The exact chance of each answer of `rule(dice, *args)`, which must depend on nothing else."""
    spread = spread_of(rule, *args)
    return {answer: Fraction(ways, spread.total) for answer, ways in spread.ways}


def chances_of_roll(roll: Roll) -> dict[Result, Fraction]:
    return chances(_throw, roll)
