from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.dice import Dice
from rules.rolls import Result, Roll
from rules.sheets import Coins
from rules.translation import gettext_noop

MOST_METAL = 99

Metal = Annotated[int, Field(ge=1, le=MOST_METAL)]
Rarity = Literal["common", "rare", "exotic"]


class Price(NamedTuple):
    dice: int
    sides: int
    times: int

    @property
    def least(self) -> int:
        return self.dice * self.times

    @property
    def most(self) -> int:
        return self.least * self.sides


PRICES: dict[Rarity, Price] = {"common": Price(1, 3, 1), "rare": Price(1, 6, 5), "exotic": Price(2, 6, 10)}


class MetalRoll(Roll):
    label = gettext_noop("Test METAL")
    example = {"metal": 10}

    metal: Metal = Field(title=gettext_noop("METAL"))
    advantage: bool = Field(False, title=gettext_noop("Advantage"))
    disadvantage: bool = Field(False, title=gettext_noop("Disadvantage"))
    magic: bool = Field(False, title=gettext_noop("Using or resisting magic"))

    @property
    def count(self) -> int:
        """How many d6 are rolled."""
        return 3 if self.magic else 3 - self.advantage + self.disadvantage

    def roll(self, dice: Dice) -> Result:
        total = dice.total(self.count, 6, gettext_noop("Roll under METAL"))
        double_six = self.count == 2 and total == 12
        return Result("escape" if total < self.metal and not double_six else "suffer", total)


class ArrestRoll(Roll):
    label = gettext_noop("Arrest for debt")
    example = {"debt": 10}

    debt: Coins = Field(title=gettext_noop("Debt"))

    def roll(self, dice: Dice) -> Result:
        total = dice.total(3, 6, gettext_noop("Arrest for debt"))
        return Result("arrest" if total < self.debt else "free", total)


class PriceRoll(Roll):
    label = gettext_noop("Price")
    example = {"rarity": "rare"}

    rarity: Rarity = Field(title=gettext_noop("Rarity"))

    def roll(self, dice: Dice) -> Result:
        price = PRICES[self.rarity]
        return Result("rolled", dice.total(price.dice, price.sides, gettext_noop("Price")) * price.times)


class FateRoll(Roll):
    label = gettext_noop("Ask fate")

    def roll(self, dice: Dice) -> Result:
        face = dice.roll(6, gettext_noop("Fate’s answer"))
        mood = ("bad", "surprising", "good")[(face - 1) // 2]
        return Result(f"{'yes' if face % 2 else 'no'}_{mood}", face)


ROLLS = {"test": MetalRoll, "arrest": ArrestRoll, "price": PriceRoll, "fate": FateRoll}
