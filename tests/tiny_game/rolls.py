from pydantic import Field

from rules.dice import Dice
from rules.rolls import Result, Roll


class DareRoll(Roll):
    label = "Dare"
    example = {"pluck": 3}

    pluck: int = Field(title="Pluck", ge=0, le=5)

    def roll(self, dice: Dice) -> Result:
        face = dice.roll(6)
        return Result("holds" if face <= self.pluck else "bolts", face)


ROLLS = {"dare": DareRoll}
