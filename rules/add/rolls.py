from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.dice import Dice
from rules.rolls import Result, Roll
from rules.translation import gettext_noop
from rules.values import Value

HIGHEST_STAT = 10
MOST_GEAR = 6  # in one roll
SUCCESSES = ("critical", "success")

Score = Annotated[int, Field(ge=0, le=HIGHEST_STAT)]
Bonus = Literal["+1", "+2", "+3", "1d6", "1d6+1", "1d6+2", "1d6+3", "2d6"]


class Worth(NamedTuple):
    tier: int
    dice: int
    flat: int


# Weakest first.
BONUSES: dict[Bonus, Worth] = {
    "+1": Worth(1, 0, 1),
    "+2": Worth(1, 0, 2),
    "+3": Worth(1, 0, 3),
    "1d6": Worth(2, 1, 0),
    "1d6+1": Worth(3, 1, 1),
    "1d6+2": Worth(3, 1, 2),
    "1d6+3": Worth(3, 1, 3),
    "2d6": Worth(4, 2, 0),
}
TIE_SUCCEEDS = gettext_noop("A roll equal to the stat succeeds")


class Side(Value):
    """A stat, and the gear that adds to it."""

    stat: Score = Field(title=gettext_noop("Stat"))
    gear: tuple[Bonus, ...] = Field((), title=gettext_noop("Gear"), max_length=MOST_GEAR)

    def test(self, tie_succeeds: bool) -> StatRoll:
        return StatRoll(stat=self.stat, gear=self.gear, tie_succeeds=tie_succeeds)


class StatRoll(Side, Roll):
    label = gettext_noop("Test")
    example = {"stat": 6}

    tie_succeeds: bool = Field(True, title=TIE_SUCCEEDS)

    def roll(self, dice: Dice) -> Result:
        return self.roll_for(dice, gettext_noop("Roll under the stat"))

    def roll_for(self, dice: Dice, why: str) -> Result:
        face = dice.roll(10, why)
        if face == 10:
            return Result("failure" if self.stat == HIGHEST_STAT else "fumble", 0)
        if face > self.stat or (face == self.stat and not self.tie_succeeds):
            return Result("failure", 0)
        worths = [BONUSES[bonus] for bonus in self.gear]
        degrees = self.stat - face + sum(worth.flat for worth in worths)
        degrees += dice.total(sum(worth.dice for worth in worths), 6, gettext_noop("Gear"))
        if face == 1:
            return Result("critical", degrees + dice.roll(6, gettext_noop("Critical bonus")))
        return Result("success", degrees)


class DefenceRoll(StatRoll):
    """A test like any other, but someone with real dice must be told that it is the defender's."""

    def roll(self, dice: Dice) -> Result:
        return self.roll_for(dice, gettext_noop("The defender blocks or dodges"))


def _defence(dice: Dice, defender: Side, tie_succeeds: bool) -> int:
    """The degrees that a defence takes off an attack. A fumble's are below zero."""
    result = dice.throw(DefenceRoll(stat=defender.stat, gear=defender.gear, tie_succeeds=tie_succeeds))
    if result.outcome == "fumble":
        return -dice.roll(6, gettext_noop("Extra damage for the defender’s fumble"))
    return result.number


def _offence(dice: Dice, attacker: Side, tie_succeeds: bool) -> int | None:
    result = dice.throw(attacker.test(tie_succeeds))
    return result.number if result.outcome in SUCCESSES else None


def _blow(dice: Dice, degrees: int, defender: Side | None, tie_succeeds: bool) -> Result:
    if defender:
        degrees -= dice.part(_defence, defender, tie_succeeds)
    return Result("hit", degrees) if degrees > 0 else Result("harmless", 0)


class AttackRoll(Roll):
    label = gettext_noop("Attack")
    example = {"attacker": {"stat": 6, "gear": ["1d6"]}, "defender": {"stat": 4, "gear": ["+2"]}}

    attacker: Side = Field(title=gettext_noop("Attacker"))
    defender: Side | None = Field(None, title=gettext_noop("Defender"))
    tie_succeeds: bool = Field(True, title=TIE_SUCCEEDS)

    def roll(self, dice: Dice) -> Result:
        degrees = dice.part(_offence, self.attacker, self.tie_succeeds)
        if degrees is None:
            return Result("miss", 0)
        return _blow(dice, degrees, self.defender, self.tie_succeeds)


class HazardRoll(Roll):
    """An attack whose degrees are already known, such as a trap's."""

    degrees: int
    defender: Side | None
    tie_succeeds: bool

    def roll(self, dice: Dice) -> Result:
        return _blow(dice, self.degrees, self.defender, self.tie_succeeds)


class InitiativeRoll(Roll):
    label = gettext_noop("Initiative")
    example = {"agility": 5, "ambush": True}

    agility: Score = Field(title=gettext_noop("Agility"))
    ambush: bool = Field(False, title=gettext_noop("Ambushing or striking first"))

    def roll(self, dice: Dice) -> Result:
        bonus = dice.roll(6, gettext_noop("Striking first")) if self.ambush else 0
        return Result("rolled", self.agility + bonus)


ROLLS = {"test": StatRoll, "attack": AttackRoll, "initiative": InitiativeRoll}
