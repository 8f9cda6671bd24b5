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
    rolls = rolls_of(str(system))
    if str(roll) not in rolls:
        raise Refusal(
            _("{system} has no roll called “{roll}”. It has: {rolls}.").format(
                system=system, roll=roll, rolls=", ".join(rolls)
            )
        )
    if params is not None and not isinstance(params, Mapping):
        raise Refusal(_("The parameters must be a mapping of names to values."))
    found = rolls[roll].checked(params or {})
    _refuse_non_numbers(params, found)
    return found


def _refuse_non_numbers(given: Any, read: Any, name: str = "") -> None:
    """Forms send numbers as text, so a roll takes "8", and True too. From a program, either is a slip."""
    if isinstance(given, Mapping):
        for key, value in given.items():
            _refuse_non_numbers(value, getattr(read, key, None), key)
    elif isinstance(given, list | tuple) and isinstance(read, tuple):
        for value, each in zip(given, read, strict=False):
            _refuse_non_numbers(value, each, name)
    elif type(read) is int and isinstance(given, bool | str | bytes):
        raise Refusal(
            _("{name}: must be a whole number, not {given!r}.").format(name=name, given=given), name
        )


def resolve(
    system: str, roll: str, params: Mapping[str, Any] | None = None, faces: Iterable[int] | None = None
) -> Result:
    """Make a roll with fair dice, or with the `faces` that real dice showed."""
    if not isinstance(faces, Iterable | None):
        raise Refusal(_("The faces must be a list of whole numbers."), "faces")
    dice = Dice() if faces is None else TypedDice(faces)
    result = dice.throw(find_roll(system, roll, params))
    dice.finish()
    return result


def odds(system: str, roll: str, params: Mapping[str, Any] | None = None) -> Odds:
    """The exact chance of each (outcome, value) of a roll."""
    return copy(find_roll(system, roll, params).odds())
