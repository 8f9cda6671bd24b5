from typing import ClassVar

from pydantic import Field

from rules import notation
from rules.dice import Dice
from rules.notation.odds import STEPS
from rules.rolls import Odds, Result, Roll
from rules.translation import gettext_noop


class CutOffOdds(Odds):
    """The odds of exploding dice, which add up to a little under 1. `note` says where they stop."""

    note: str


class NotationRoll(Roll):
    label = gettext_noop("Typed dice")
    example = {"expression": "4d6kh3"}
    steps: ClassVar[int] = STEPS  # that its odds may take

    expression: str = Field(title=gettext_noop("Dice"))

    def roll(self, dice: Dice) -> Result:
        rolled = notation.roll(notation.parse(self.expression), dice)
        return Result(rolled.outcome, rolled.total)

    def odds(self) -> Odds:
        expression = notation.parse(self.expression)
        spread = notation.distribution(expression, self.steps)
        odds: Odds = {(expression.outcome(total), total): chance for total, chance in spread.chances.items()}
        if spread.cut_off:
            odds = CutOffOdds(odds)
            odds.note = spread.cut_off
        return odds


ROLLS = {"notation": NotationRoll}
