from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.dice import Dice
from rules.hints import Shown
from rules.rolls import Result, Roll, leader
from rules.translation import gettext_noop

Sides = Literal[4, 6, 8, 10, 12]
DieSize = Annotated[Sides, Shown("d{}")]
SIZES: tuple[Sides, ...] = get_args(Sides)
LOWEST_SUCCESS = 4


def stepped(die: int, steps: int) -> Sides:
    """A die raised (or, by negative steps, lowered), stopping at d4 and d12."""
    return SIZES[min(max(SIZES.index(die) + steps, 0), len(SIZES) - 1)]


class AbilityRoll(Roll):
    label = gettext_noop("Ability roll")
    example = {"die": 8}

    die: DieSize = Field(title=gettext_noop("Die"))
    advantage: bool = Field(False, title=gettext_noop("Advantage"))
    disadvantage: bool = Field(False, title=gettext_noop("Disadvantage"))

    def roll(self, dice: Dice) -> Result:
        lean = self.advantage - self.disadvantage
        face = dice.best(2, self.die, lambda face: face * lean) if lean else dice.roll(self.die)
        if face == self.die:
            return Result("critical", face)
        if face >= LOWEST_SUCCESS:
            return Result("success", face)
        return Result("complication" if face > 1 else "hijinx", face)


def _standing(dice: Dice, contestant: AbilityRoll) -> tuple[int, int]:
    return dice.throw(contestant).number, contestant.die


class ContestRoll(Roll):
    label = gettext_noop("Contest")
    example = {"contestants": [{"die": 8}, {"die": 6}]}

    contestants: tuple[AbilityRoll, ...] = Field(
        title=gettext_noop("Contestants"), min_length=2, max_length=30
    )

    def roll(self, dice: Dice) -> Result:
        _top, winner = leader(dice, _standing, self.contestants)
        return Result("draw" if winner is None else "won", winner)


class DamageRoll(Roll):
    label = gettext_noop("Damage")
    example = {"die": 4}

    die: DieSize = Field(title=gettext_noop("Die"))
    steps: int = Field(1, title=gettext_noop("Steps"), ge=1, le=100)

    def roll(self, dice: Dice) -> Result:
        after = stepped(self.die, -self.steps)
        if self.steps <= SIZES.index(self.die):
            return Result("lowered", after)
        return Result("injured" if dice.roll(4, gettext_noop("Injury check")) == 1 else "shrugged", after)


ROLLS = {"ability": AbilityRoll, "contest": ContestRoll, "damage": DamageRoll}
