"""Typed dice: `parse` text, then `roll` it, `read` it back or ask for its `distribution`."""

from rules.notation.display import read, written
from rules.notation.faults import Fault
from rules.notation.finding import Found, find_dice
from rules.notation.lifting import is_command
from rules.notation.odds import Distribution, TooHeavy, distribution
from rules.notation.parsing import parse
from rules.notation.rolling import Rolled, roll
from rules.notation.tree import Expression

__all__ = [
    "Distribution",
    "Expression",
    "Fault",
    "Found",
    "Rolled",
    "TooHeavy",
    "distribution",
    "find_dice",
    "is_command",
    "parse",
    "read",
    "roll",
    "written",
]
