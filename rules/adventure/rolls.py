from typing import Annotated

from pydantic import Field

from rules.dice import Dice
from rules.rolls import Result, Roll
from rules.translation import gettext_noop

EASY = 1  # the difficulty of a Misdirect, and of a nearby Toss
FAR_TOSS = 3
# Where a missed Toss lands, by d8, clockwise.
DIRECTIONS = ("north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west")

Rating = Annotated[int, Field(ge=-20, le=50)]


class CheckRoll(Roll):
    label = gettext_noop("Check")
    example = {"attribute": 3, "opposition": 1}

    # Wider than a rating, to leave room for the narrator's adjustments.
    attribute: int = Field(title=gettext_noop("Attribute"), ge=-100, le=100)
    opposition: int = Field(title=gettext_noop("Opposition"), ge=-100, le=100)

    def roll(self, dice: Dice) -> Result:
        own = dice.roll(10, gettext_noop("Your die")) + self.attribute
        margin = own - dice.roll(10, gettext_noop("The opposing die")) - self.opposition
        return Result("success" if margin >= 0 else "failure", margin)


class UnarmedRoll(Roll):
    label = gettext_noop("Unarmed attack")
    example = {"adventure": 3, "armor": 2}

    adventure: Rating = Field(title=gettext_noop("Adventure"))
    armor: Rating = Field(title=gettext_noop("Armor"))

    @property
    def check(self) -> CheckRoll:
        return CheckRoll(attribute=self.adventure, opposition=self.armor)

    def roll(self, dice: Dice) -> Result:
        if dice.throw(self.check).outcome == "failure":
            return Result("miss", 0)
        return Result("hit", dice.roll(3, gettext_noop("Damage")))


class TossRoll(Roll):
    label = gettext_noop("Toss")
    example = {"adventure": 3}

    adventure: Rating = Field(title=gettext_noop("Adventure"))
    far: bool = Field(False, title=gettext_noop("Far"))

    @property
    def check(self) -> CheckRoll:
        return CheckRoll(attribute=self.adventure, opposition=FAR_TOSS if self.far else EASY)

    def roll(self, dice: Dice) -> Result:
        if dice.throw(self.check).outcome == "success":
            return Result("landed", None)
        return Result("scattered", dice.roll(len(DIRECTIONS), gettext_noop("Where it lands")))


ROLLS = {"check": CheckRoll, "unarmed": UnarmedRoll, "toss": TossRoll}
