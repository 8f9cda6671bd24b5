"""Our optional combat rule as plain arithmetic, shared by play and by forecasts."""

from typing import Literal, NamedTuple

from rules.aasb.rolls import PASSES, SaveRoll
from rules.dice import Dice
from rules.translation import gettext_noop


class Blow(NamedTuple):
    outcome: Literal["soaked", "hit", "endured", "wounded", "slain"]
    damage: int  # after armour
    hp: int  # what is left of each
    strength: int


class WoundSave(SaveRoll):
    why = gettext_noop("The Strength save of whoever was hit")


def suffer(dice: Dice, damage: int, hp: int, strength: int, fatigue: int = 0) -> Blow:
    """Damage comes off HP, then off Strength, which calls for a save against what remains of it."""
    if damage <= hp:
        return Blow("hit" if damage else "soaked", damage, hp - damage, strength)
    left = max(strength - (damage - hp), 0)
    if not left:
        return Blow("slain", damage, 0, 0)
    save = dice.throw(WoundSave(ability=left, fatigue=fatigue))
    return Blow("endured" if save.outcome in PASSES else "wounded", damage, 0, left)


def strike(dice: Dice, die: int, armour: int, hp: int, strength: int, fatigue: int = 0) -> Blow:
    """One attack with a damage die, on a target with these numbers."""
    return suffer(dice, max(dice.roll(die, gettext_noop("Damage")) - armour, 0), hp, strength, fatigue)
