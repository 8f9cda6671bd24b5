"""A roll is its parameters plus one method, which serves real rolls and odds alike."""

from abc import abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, ClassVar

from rules.dice import Dice, Die
from rules.enumeration import chances_of_roll
from rules.values import Value

Odds = dict[tuple[str, int | None], Fraction]


@dataclass(frozen=True, slots=True)
class Result:
    outcome: str
    value: int | None
    dice: tuple[Die, ...] = field(default=(), compare=False)
    parts: tuple[Result, ...] = field(default=(), compare=False)

    @property
    def number(self) -> int:
        """The value, for rolls that always have one."""
        assert self.value is not None
        return self.value


class Roll(Value):
    label: ClassVar[str]
    example: ClassVar[dict[str, Any]] = {}  # the parameters that the reference's roller starts with

    @abstractmethod
    def roll(self, dice: Dice) -> Result:
        """Apply the rule. Callers use `dice.throw(roll)`, which also records the dice."""

    def odds(self) -> Odds:
        return {(result.outcome, result.value): chance for result, chance in chances_of_roll(self).items()}

    def chance_of(self, *outcomes: str) -> Fraction:
        odds = self.odds().items()
        return sum((chance for (outcome, _value), chance in odds if outcome in outcomes), Fraction())


def leader(
    dice: Dice, rank: Callable[[Dice, Any], Any], contestants: tuple[Hashable, ...]
) -> tuple[Any, int | None]:
    """Roll each contestant in turn. Gives the top rank, and who holds it, or None if it is shared."""
    last = len(contestants) - 1
    if not last:
        return dice.part(rank, contestants[0]), 0
    top, holder = dice.part(leader, rank, contestants[:-1])
    own = dice.part(rank, contestants[last])
    if own == top:
        return top, None
    return (own, last) if own > top else (top, holder)
