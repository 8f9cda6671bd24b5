"""Rolls between several characters."""

from collections.abc import Sequence
from typing import Any

from rules.dice import Dice, TypedDice
from rules.finds import rolling_for
from rules.rolls import Result, Roll
from rules.sheets import Character


def contested(dice: Dice, contest: Roll, entries: Sequence[Roll], rivals: Sequence[Character[Any]]) -> Result:
    """Each rival's own roll is made in turn, so that someone with real dice is told whose die is next."""
    faces: list[int] = []
    for rival, entry in zip(rivals, entries, strict=True):
        with rolling_for(rival.name):
            faces += [die.face for die in dice.throw(entry).dice]
    return TypedDice(faces).throw(contest)
