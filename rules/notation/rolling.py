"""Rolls a tree, left to right and one die at a time, so real dice can be typed in as they fall."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.dice import Dice, Die
from rules.errors import Refusal
from rules.notation import tree
from rules.notation.display import SIGNS
from rules.notation.limits import MOST_THROWS
from rules.translation import _, gettext_noop


@dataclass(frozen=True)
class Rolled:
    total: int
    outcome: str
    dice: tuple[Die, ...]
    working: str  # such as "[5, 3, (1)] + 2", with dropped dice in round brackets


class Part(NamedTuple):
    value: int
    working: str
    positions: range  # of its dice in `Dice.rolled`
    rerolled: bool = False


def roll(expression: tree.Expression, dice: Dice | None = None) -> Rolled:
    dice = dice or Dice()
    first = len(dice.rolled)
    part = _Roller(dice).part(expression.root)
    return Rolled(part.value, expression.outcome(part.value), tuple(dice.rolled[first:]), part.working)


class _Roller:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.throws = 0

    def _since(self, first: int) -> range:
        return range(first, len(self.dice.rolled))

    def part(self, node: tree.Node) -> Part:
        first = len(self.dice.rolled)
        return Part(*self._worked(node), self._since(first))

    def _worked(self, node: tree.Node) -> tuple[int, str]:
        match node:
            case tree.Number():
                return node.value, str(node.value)
            case tree.Group():
                value, listed = self._score(
                    node, [part for _die in range(node.count) for part in self._die(node)]
                )
                return value, f"[{listed}]"
            case tree.Pool():
                value, listed = self._score(node, [self.part(member) for member in node.members])
                return value, f"{{{listed}}}"
            case tree.Operation():
                (left, before), (right, after) = self._worked(node.left), self._worked(node.right)
                return tree.OPERATIONS[node.sign](left, right), f"{before} {SIGNS[node.sign]} {after}"
        value, working = self._worked(node.inner)
        if isinstance(node, tree.Negative):
            return -value, f"−{working}"
        return value, f"({working})" if isinstance(node, tree.Bracketed) else f"{working} {node.note}".strip()

    def _throw(self, group: tree.Group, why: str) -> Part:
        self.throws += 1
        if self.throws > MOST_THROWS:
            raise Refusal(_("The dice were still going after {most:,} throws.").format(most=MOST_THROWS))
        first = len(self.dice.rolled)
        if group.shape == "tens":
            face = 10 * self.dice.roll(6, gettext_noop("Tens")) + self.dice.roll(6, gettext_noop("Units"))
        else:
            face = self.dice.roll(group.sides, why, lowest=group.faces[0])
        return Part(face, str(face), self._since(first))

    def _die(self, group: tree.Group) -> list[Part]:
        """One die, with all its rerolls and explosions."""
        first, why = len(self.dice.rolled), ""
        rerolled: list[Part] = []
        standing: list[Part] = []
        while not standing or group.explodes(standing[-1].value):
            throw = self._throw(group, why)
            while group.rerolls(throw.value):
                rerolled.append(throw._replace(rerolled=True))
                throw = self._throw(group, gettext_noop("Reroll"))
                if not group.until_clear:
                    break
            standing.append(
                throw._replace(working=f"{throw.value}!") if group.explodes(throw.value) else throw
            )
            why = gettext_noop("Explosion")
        if group.compound:
            working = "+".join(part.working for part in standing)
            return [*rerolled, Part(sum(part.value for part in standing), working, self._since(first))]
        return sorted([*rerolled, *standing], key=lambda part: part.positions.start)

    def _score(self, handful: tree.Handful, parts: list[Part]) -> tuple[int, str]:
        standing = [index for index, part in enumerate(parts) if not part.rerolled]
        ranked = sorted(standing, key=lambda index: parts[index].value)
        kept = {ranked[place] for place in handful.kept(len(ranked))}
        listed = []
        for index, part in enumerate(parts):
            if index not in kept:
                self.dice.drop(part.positions)
                listed.append(f"({part.working})")
            else:
                listed.append(part.working + ("✓" if handful.counting and handful.score(part.value) else ""))
        return sum(handful.score(parts[index].value) for index in kept), ", ".join(listed)
