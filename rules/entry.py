"""The two functions shared by the web pages, the command line and outside programs."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any

from rules.dice import Dice, TypedDice
from rules.errors import Refusal
from rules.registry import rolls_of
from rules.rolls import Odds, Result, Roll
from rules.translation import _


def find_roll(system: str, roll: str, params: Mapping[str, Any] | None = None) -> Roll:
    rolls = rolls_of(system)
    if roll not in rolls:
        raise Refusal(
            _("{system} has no roll called “{roll}”. It has: {rolls}.").format(
                system=system, roll=roll, rolls=", ".join(rolls)
            )
        )
    return rolls[roll].checked({} if params is None else params)


def resolve(
    system: str, roll: str, params: Mapping[str, Any] | None = None, faces: Iterable[int] | None = None
) -> Result:
    """Make a roll with fair dice, or with the `faces` that real dice showed."""
    dice = Dice() if faces is None else TypedDice(faces)
    result = dice.throw(find_roll(system, roll, params))
    dice.finish()
    return result


def odds(system: str, roll: str, params: Mapping[str, Any] | None = None) -> Odds:
    """The exact chance of each (outcome, value) of a roll."""
    return copy(find_roll(system, roll, params).odds())
