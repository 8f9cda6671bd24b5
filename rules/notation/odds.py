"""The exact chance of each total of typed dice."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import comb, prod
from typing import NamedTuple

from rules.notation import tree
from rules.notation.counting import Budget, TooHeavy, Ways, added, combined, kept, tally
from rules.translation import _

__all__ = ["Distribution", "TooHeavy", "distribution"]

STEPS = 3_000_000  # about half a second
STEPS_PER_TOTAL = 25  # to reduce its fraction
NEGLIGIBLE = Fraction(1, 10**6)
MOST_EXPLOSIONS = 40
MOST_LEFT_OUT = Fraction(1, 5)


class Tally(NamedTuple):
    ways: Ways
    out_of: int  # more than the sum of the ways, if explosions were cut off


@dataclass(frozen=True)
class Distribution:
    ways: Ways  # by total, lowest first
    out_of: int
    explosions: int | None = None  # how many were followed, if the dice have no end

    @cached_property
    def chances(self) -> dict[int, Fraction]:
        return {total: Fraction(ways, self.out_of) for total, ways in self.ways.items()}

    @property
    def min(self) -> int:
        return min(self.ways)

    @property
    def max(self) -> int:
        """The highest total, or the highest before the cut-off."""
        return max(self.ways)

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in self.ways.items()), sum(self.ways.values()))

    @property
    def left_out(self) -> Fraction:
        """The chance of a roll beyond the cut-off."""
        return 1 - Fraction(sum(self.ways.values()), self.out_of)

    def chance_of(self, target: tree.Target) -> Fraction:
        return Fraction(sum(ways for total, ways in self.ways.items() if target.met_by(total)), self.out_of)

    @property
    def cut_off(self) -> str:
        """Where the odds stop, in words; "" if they are whole."""
        if not self.left_out:
            return ""
        note = _(
            "Exploding dice have no end. These odds are cut off after {count} explosions, "
            "which leaves out {share} of rolls."
        )
        share = f"{float(self.left_out):.2%}" if self.left_out > 0.0001 else _("under 0.01%")
        return note.format(count=self.explosions, share=share)


def distribution(expression: tree.Expression, steps: int = STEPS) -> Distribution:
    """Raises `TooHeavy`, a `Refusal`, if it would take more than `steps`."""
    exploding = [group for group in expression.groups if group.explode]
    if not exploding:
        return _finished(expression.root, None, steps)
    explosions = max(map(_explosions_that_matter, exploding))
    try:
        return _finished(expression.root, explosions, steps * 2 // 3)
    except TooHeavy:
        return _finished(expression.root, max(explosions // 3, 2), steps // 3)


def _finished(root: tree.Node, explosions: int | None, steps: int) -> Distribution:
    budget = Budget(steps)
    ways, out_of = _tally(root, explosions or 0, budget)
    budget.spend(STEPS_PER_TOTAL * len(ways), ways)
    spread = Distribution(dict(sorted(ways.items())), out_of, explosions)
    if spread.left_out > MOST_LEFT_OUT:
        raise TooHeavy(
            _("These dice explode too often for their odds to be worked out. They can still be rolled.")
        )
    return spread


def _split(group: tree.Group) -> tuple[Ways, Ways]:
    """One throw's faces: those that explode, and those that stop."""
    ways = group.ways()
    going = {face: count for face, count in ways.items() if group.explodes(face)}
    return going, {face: count for face, count in ways.items() if face not in going}


def _explosions_that_matter(group: tree.Group) -> int:
    going, stopping = (sum(ways.values()) for ways in _split(group))
    chance = Fraction(going, going + stopping)
    shared = group.selections and not group.compound
    for count in range(2, MOST_EXPLOSIONS):
        orders = comb(group.count + count, count + 1) if shared else group.count
        if orders * chance ** (count + 1) < NEGLIGIBLE:
            return count
    return MOST_EXPLOSIONS


def _tally(node: tree.Node, explosions: int, budget: Budget) -> Tally:
    match node:
        case tree.Number():
            return Tally({node.value: 1}, 1)
        case tree.Group():
            return _of_group(node, explosions, budget)
        case tree.Pool():
            members = [(_tally(each, explosions, budget), n) for each, n in Counter(node.members).items()]
            kinds = [(member.ways, count) for member, count in members]
            ways = kept(kinds, node.kept(len(node.members)), node.score, budget)
            return Tally(ways, prod(member.out_of**count for member, count in members))
        case tree.Operation():
            second = tree.Negative(node.right) if node.sign == "-" else node.right
            left, right = _tally(node.left, explosions, budget), _tally(second, explosions, budget)
            if node.sign in "+-":
                ways = added(left.ways, right.ways, budget)
            else:
                ways = combined(left.ways, right.ways, tree.OPERATIONS[node.sign], budget)
            return Tally(ways, left.out_of * right.out_of)
    inner = _tally(node.inner, explosions, budget)
    if isinstance(node, tree.Negative):
        budget.spend(len(inner.ways))
        return Tally({-total: ways for total, ways in inner.ways.items()}, inner.out_of)
    return inner


def _of_group(group: tree.Group, explosions: int, budget: Budget) -> Tally:
    budget.spend(10 * group.sides)
    going, stopping = _split(group)
    throw = sum(going.values()) + sum(stopping.values())
    if not going:
        return Tally(
            kept([(stopping, group.count)], group.kept(group.count), group.score, budget), throw**group.count
        )
    if group.selections and not group.compound:
        # The dice to choose from are one that stopped for each die thrown, and any that exploded.
        pairs: list[tuple[int, int]] = []
        for extra in range(explosions + 1):
            kinds = [(stopping, group.count), (going, extra)]
            weight = comb(group.count + extra - 1, extra) * throw ** (explosions - extra)
            ways = kept(kinds, group.kept(group.count + extra), group.score, budget)
            pairs += [(total, count * weight) for total, count in ways.items()]
        return Tally(tally(pairs), throw ** (group.count + explosions))
    if not group.compound:
        going, stopping = (
            tally((group.score(face), n) for face, n in ways.items()) for ways in (going, stopping)
        )
    die = stopping
    for depth in range(1, explosions + 1):
        at_once = [(face, count * throw**depth) for face, count in stopping.items()]
        die = tally([*at_once, *added(die, going, budget).items()])
    ways = kept([(die, group.count)], group.kept(group.count), group.score if group.compound else int, budget)
    return Tally(ways, throw ** ((explosions + 1) * group.count))
