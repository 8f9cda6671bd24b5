from typing import Annotated, ClassVar

from pydantic import Field

from rules.dice import Dice
from rules.rolls import Result, Roll, leader
from rules.translation import gettext_noop

HIGHEST_SCORE = 30
MOST_FATIGUE = 99
GRAVE = 20
LOWEST_LUCKY = 4
PASSES = ("ideal", "pass")

Score = Annotated[int, Field(ge=0, le=HIGHEST_SCORE)]
Fatigue = Annotated[int, Field(ge=0, le=MOST_FATIGUE)]


class SaveRoll(Roll):
    label = gettext_noop("Save")
    example = {"ability": 12}
    why: ClassVar[str] = gettext_noop("Save")

    ability: Score = Field(title=gettext_noop("Ability"))
    fatigue: Fatigue = Field(0, title=gettext_noop("Fatigue"))
    advantage: bool = Field(False, title=gettext_noop("Advantage"))
    disadvantage: bool = Field(False, title=gettext_noop("Disadvantage"))

    @property
    def target(self) -> int:
        return max(self.ability - self.fatigue, 0)

    def merit(self, face: int) -> tuple[int, int]:
        """Which of two faces advantage keeps: the one with more merit."""
        return 0, -face

    def passes(self, face: int) -> bool:
        return face <= self.target and face != GRAVE

    def roll(self, dice: Dice) -> Result:
        lean, why = self.advantage - self.disadvantage, self.why
        face = dice.best(1 + abs(lean), 20, lambda face: [lean * part for part in self.merit(face)], why)
        if not self.passes(face):
            return Result("grave" if face == GRAVE else "fail", face)
        return Result("ideal" if face == self.target else "pass", face)


class RivalSave(SaveRoll):
    """One side of an opposed save, where the best face is the highest that still passes."""

    def merit(self, face: int) -> tuple[int, int]:
        return (1, face) if self.passes(face) else (0, -face)


def _standing(dice: Dice, contestant: RivalSave) -> int:
    result = dice.throw(contestant)
    return result.number if result.outcome in PASSES else 0


class OpposedRoll(Roll):
    label = gettext_noop("Opposed save")
    example = {"contestants": [{"ability": 13}, {"ability": 10}]}

    contestants: tuple[RivalSave, ...] = Field(title=gettext_noop("Contestants"), min_length=2, max_length=30)

    def roll(self, dice: Dice) -> Result:
        # When nobody passes, all share a standing of 0, so that is a stalemate too.
        _top, winner = leader(dice, _standing, self.contestants)
        return Result("stalemate" if winner is None else "won", winner)


class LuckRoll(Roll):
    label = gettext_noop("Luck")

    def roll(self, dice: Dice) -> Result:
        face = dice.roll(6, gettext_noop("Luck"))
        return Result("favourable" if face >= LOWEST_LUCKY else "unfavourable", face)


ROLLS = {"save": SaveRoll, "opposed": OpposedRoll, "luck": LuckRoll}
