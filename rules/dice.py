"""Dice sources. A rule asks one for faces and never learns whether they were fair, typed or enumerated."""

import random
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from rules.errors import NeedDie, Refusal
from rules.translation import _

if TYPE_CHECKING:
    from rules.rolls import Result, Roll


def die_name(sides: int, lowest: int = 1) -> str:
    return "dF" if lowest == -1 else f"d{sides}"


@dataclass(frozen=True, slots=True)
class Die:
    sides: int
    face: int
    kept: bool = True
    lowest: int = 1  # -1 on a Fate die

    @property
    def name(self) -> str:
        return die_name(self.sides, self.lowest)


class Dice:
    """Fair dice from the system's secure generator, or from a seeded one for tests and demos."""

    def __init__(self, chance: random.Random | None = None) -> None:
        # Flavour (names, suggestions) draws on `chance` directly: it is never typed in or logged.
        self.chance = chance or random.SystemRandom()
        self.rolled: list[Die] = []
        self._thrown: list[Result] = []

    def face(self, sides: int, lowest: int, why: str) -> int:
        return self.chance.randrange(sides) + lowest

    def roll(self, sides: int, why: str = "", lowest: int = 1) -> int:
        """One die. `why` is untranslated text that tells someone with real dice what it is for."""
        face = self.face(sides, lowest, why)
        self.rolled.append(Die(sides, face, lowest=lowest))
        return face

    def total(self, count: int, sides: int, why: str = "") -> int:
        return sum(self.roll(sides, why) for _die in range(count))

    def best(self, count: int, sides: int, rank: Callable[[int], Any], why: str = "") -> int:
        """Roll several dice and keep the one that ranks highest."""
        faces = [self.roll(sides, why) for _die in range(count)]
        kept = max(range(count), key=lambda index: rank(faces[index]))
        self.drop(len(self.rolled) - count + index for index in range(count) if index != kept)
        return faces[kept]

    def drop(self, positions: Iterable[int]) -> None:
        for position in list(positions):
            self.rolled[position] = replace(self.rolled[position], kept=False)

    def throw(self, roll: Roll) -> Result:
        """Make a whole roll. Its result holds its dice, and the results of the rolls inside it."""
        first, outer = len(self.rolled), self._thrown
        self._thrown = []
        result = replace(roll.roll(self), dice=tuple(self.rolled[first:]), parts=tuple(self._thrown))
        self._thrown = [*outer, result]
        return result

    def part[H: Hashable](self, rule: Callable[..., H], *args: Hashable) -> H:
        """Call `rule(dice, *args)`. Odds merge its equal answers first, which keeps long rolls quick."""
        return rule(self, *args)

    def pick[T](self, options: Sequence[T]) -> T:
        return self.chance.choice(options)

    def finish(self) -> None:
        """Called once the rule is done with the dice."""


class TypedDice(Dice):
    """The faces that real dice showed, in the order the rule asks for them."""

    def __init__(self, faces: Iterable[int], chance: random.Random | None = None) -> None:
        super().__init__(chance)
        self.faces = list(faces)

    def face(self, sides: int, lowest: int, why: str) -> int:
        name, used = die_name(sides, lowest), len(self.rolled)
        if used == len(self.faces):
            reason = _("Too few faces: after {count}, this roll needs a {die}.").format(count=used, die=name)
            raise NeedDie(reason, sides=sides, lowest=lowest, why=_(why))
        face = self.faces[used]
        if type(face) is not int or not lowest <= face < lowest + sides:
            raise Refusal(_("A {die} cannot show {face!r}.").format(die=name, face=face), "faces")
        return face

    def finish(self) -> None:
        if len(self.rolled) < len(self.faces):
            reason = _("Too many faces: this roll used {used} of the {given} given.")
            raise Refusal(reason.format(used=len(self.rolled), given=len(self.faces)), "faces")
