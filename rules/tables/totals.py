"""A table's dice: typed dice, plus the big single dice and digit dice that only tables use."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rules import notation
from rules.dice import Dice
from rules.errors import Refusal
from rules.tables.table import MOST_SIDES
from rules.translation import _, gettext_noop

# One die for each digit. With a count, as in "1d66", it is one die of that many sides.
DIGIT_DICE = ("d44", "d66", "d88", "d666")

_PLACES = (gettext_noop("Hundreds"), gettext_noop("Tens"), gettext_noop("Units"))
_ONE_DIE = re.compile(r"1?d([1-9]\d{0,8})([+-]\d{1,6})?")
_STEPS = 100_000  # a file may hold hundreds of tables, so each gets a share of a typed roll's budget


class Totals(NamedTuple):
    totals: Sequence[int]  # lowest first
    ways: Sequence[int]  # of rolling each


def one_die(low: int, high: int) -> str:
    sides = high - low + 1
    if sides > MOST_SIDES:
        raise Refusal(_("Its numbers need a die of more than {most:,} sides.").format(most=MOST_SIDES))
    return f"1d{sides}" if low == 1 else f"1d{sides}{low - 1:+}"


def standard(written: str) -> str:
    """The dice in the one spelling that tables keep, or a refusal if they cannot pick a row."""
    dice = re.sub(r"d(?:%|00)(?!\d)", "d100", "".join(written.lower().split()).replace("−", "-"))
    if digits := re.fullmatch(r"1?(d\d+)%", dice):  # Obsidian's spelling of d66
        dice = digits[1]
    if single := _ONE_DIE.fullmatch(dice):
        if dice not in DIGIT_DICE:
            shift = int(single[2] or 0)
            dice = one_die(1 + shift, int(single[1]) + shift)
        return dice
    expression = notation.parse(written)
    if expression.test or not expression.groups:
        raise Refusal(_("A table needs dice that give a total, such as 2d6."), "dice")
    dice = notation.written(expression).replace(" ", "").replace("−", "-").replace("×", "*")
    totals_of(dice)
    return dice


@lru_cache(maxsize=128)
def totals_of(dice: str) -> Totals:
    if dice in DIGIT_DICE:
        faces = product(*("12345678"[: int(sides)] for sides in dice[1:]))
        totals = [int("".join(digits)) for digits in faces]
        return Totals(totals, [1] * len(totals))
    if single := _ONE_DIE.fullmatch(dice):
        sides, shift = int(single[1]), int(single[2] or 0)
        one_die(1, sides)
        return Totals(range(1 + shift, sides + shift + 1), [1] * sides)
    ways = notation.distribution(notation.parse(dice), _STEPS).ways
    if len(ways) > MOST_SIDES:
        raise Refusal(_("Those dice have more than {most:,} totals.").format(most=MOST_SIDES), "dice")
    return Totals(list(ways), list(ways.values()))


def roll_total(written: str, dice: Dice) -> int:
    if written in DIGIT_DICE:
        places = _PLACES[1 - len(written) :]
        return int(
            "".join(str(dice.roll(int(sides), why)) for sides, why in zip(written[1:], places, strict=True))
        )
    if single := _ONE_DIE.fullmatch(written):
        return dice.roll(int(single[1])) + int(single[2] or 0)
    return notation.roll(notation.parse(written), dice).total
