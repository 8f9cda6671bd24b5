"""Turns the grammar's parse into the tree, refusing what is well formed but cannot be rolled."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from typing import Any

from lark import Token

from rules.notation import limits, tree
from rules.notation.bounds import bounds
from rules.notation.faults import Fault
from rules.notation.lifting import Lifted
from rules.notation.tree import Group, Handful, Node, Selection, Target
from rules.translation import _

Parsed = Any  # a lark tree, whose children differ with each rule of the grammar

SPELLINGS = {"==": "=", "≤": "<=", "≥": ">=", "x": "*", "×": "*", "÷": "/"}
EXPLOSION = re.compile(r"(!+)([^-\d\s]*)\s*(-?\d+)?")


def _spelt(token: str) -> str:
    return SPELLINGS.get(token.lower(), token.lower())


class Builder:
    def __init__(self, text: str, lifted: Lifted, parsed: Parsed) -> None:
        self.text, self.lifted, self.parsed = text, lifted, parsed
        self.dice = 0
        self.throws = Fraction()
        self.leans = self._leans()

    def expression(self) -> tree.Expression:
        total, test = self.parsed.children
        target = self._target(test) if test else None
        root = self._node(total, -1 if target and target.under else 1)
        notes = [note[1:-1].strip() for note in test.children[2:]] if test else []
        label = " ".join(filter(None, [*notes, self.lifted.label]))
        return tree.Expression(root, target, label, self.lifted.secret)

    def _fault(self, cause: str, part: Parsed, **values: object) -> Fault:
        place: Any = part if isinstance(part, Token) else part.meta
        blamed = self.text[place.start_pos : place.end_pos]
        return Fault(cause.format(text=blamed, **values), self.text, place.start_pos, place.end_pos)

    def _leans(self) -> Counter[int]:
        """Advantage less disadvantage, by where each group of dice starts."""
        groups = sorted(self.parsed.find_data("group"), key=lambda group: group.meta.start_pos)
        leans: Counter[int] = Counter()
        for lean in self.lifted.leans:
            if not groups:
                raise Fault(_("Advantage and disadvantage need dice."), self.text, lean.start, lean.end)
            earlier = [group for group in groups if group.meta.start_pos < lean.start]
            trailing = earlier == groups and self.text[lean.start - 1].isspace()
            # Typed once at the end, as in "d20+d4 adv", it means the main die.
            if not earlier or (trailing and len(self.lifted.leans) == 1):
                earlier = [max(groups, key=lambda group: self._die(group.children[2])[0])]
            leans[earlier[-1].meta.start_pos] += lean.direction
        return leans

    def _node(self, part: Parsed, better: int) -> Node:
        """`better` is 1 where a higher value helps the roller, and -1 where a lower one does."""
        children = part.children
        match part.data:
            case "number":
                return tree.Number(self._number(children[0]))
            case "group":
                return self._group(part, better)
            case "pool":
                return self._pool(part, better)
            case "bracketed":
                return tree.Bracketed(self._node(children[0], better))
            case "noted":
                return tree.Noted(self._node(children[0], better), " ".join(children[1][1:-1].split()))
            case "signed" if children[0] == "+":
                return self._node(children[1], better)
            case "signed":
                inner = self._node(children[1], -better)
                return inner.inner if isinstance(inner, tree.Negative) else tree.Negative(inner)
        return self._operation(part, better)

    def _operation(self, part: Parsed, better: int) -> Node:
        first, token, second = part.children
        sign = _spelt(token)
        left, right = self._node(first, better), self._node(second, -better if sign in "-/" else better)
        if sign == "/":
            low, high = bounds(right)
            if low <= 0 <= high:
                cause = _("Nothing can be divided by zero.")
                raise self._fault(cause if low == high else _("This might divide by zero."), second)
        operation = tree.Operation(sign, left, right)
        if sign == "*" and max(map(abs, bounds(operation))) > limits.LARGEST_TOTAL:
            raise self._fault(_("That total could pass {most:,}."), part, most=limits.LARGEST_TOTAL)
        return operation

    def _number(self, token: Token) -> int:
        if int(token) > limits.LARGEST_NUMBER:
            raise self._fault(_("Numbers can be {most:,} at most."), token, most=limits.LARGEST_NUMBER)
        return int(token)

    def _target(self, part: Parsed) -> Target:
        if len(part.children) == 1:
            return Target("=", self._number(part.children[0]))
        minus, digits = part.children[1].children
        return Target(_spelt(part.children[0]), self._number(digits) * (-1 if minus else 1))

    def _die(self, token: Token) -> tuple[int, tree.Shape]:
        if token.type != "NUMBER":
            return (3, "fate") if token.type == "FATE" else (100, "plain")
        if int(token) < 1:
            raise self._fault(_("A die needs at least one side."), token)
        if int(token) > limits.MOST_SIDES:
            raise self._fault(_("Too many sides: a die has {most:,} at most."), token, most=limits.MOST_SIDES)
        return int(token), "tens" if int(token) == 66 else "plain"

    def _group(self, part: Parsed, better: int) -> Group:
        count, _d, sides, *modifiers = part.children
        if count and not int(count):
            raise self._fault(_("“{text}” has no dice to roll."), part)
        lean = self.leans[part.meta.start_pos]
        self.dice += int(count or 1) + bool(lean)
        if self.dice > limits.MOST_DICE:
            raise self._fault(_("Too many dice: roll {most} at most."), part, most=limits.MOST_DICE)
        group = Group(int(count or 1), *self._die(sides))
        for modifier in modifiers:
            if modifier.data in ("reroll", "explode"):
                group = self._repeating(group, modifier)
        group = self._scored(group, group.count, modifiers)
        if lean:
            if group.selections:
                raise self._fault(_("“{text}” already keeps or drops dice, so it takes no adv or dis."), part)
            if group.counting and group.counting.under:
                better = -better
            worst = Selection(keep=False, highest=lean * better < 0, count=1)
            best = Selection(keep=True, highest=not worst.highest, count=1)
            single = group.count == 1 and not group.explode
            group = replace(group, count=group.count + 1, selections=(best if single else worst,))
        self._count_throws(group, part)
        return group

    def _repeating(self, group: Group, modifier: Parsed) -> Group:
        word = modifier.children[0]
        if group.reroll if modifier.data == "reroll" else group.explode:
            raise self._fault(_("“{text}” is one too many: give a range instead, as in r<3."), modifier)
        if modifier.data == "reroll":
            given = modifier.children[1]
            target = self._target(given) if given else Target("=", group.faces[0])
            group = replace(group, reroll=target, until_clear=word.lower() == "rr")
        else:
            marks, comparison, number = EXPLOSION.findall(word)[0]
            target = Target(_spelt(comparison or "="), int(number or group.faces[-1]))
            group = replace(group, explode=target, compound=marks == "!!")
        if not any(map(target.met_by, group.faces)):
            cause = _("No face of this die fits “{text}”. To test the total, put the dice in brackets.")
            raise self._fault(cause, modifier)
        if not group.ways():
            raise self._fault(_("“{text}” rerolls every face, so it would never end."), modifier)
        if all(map(group.explodes, group.ways())):
            raise self._fault(_("With “{text}” every face explodes, so it would never end."), modifier)
        return group

    def _count_throws(self, group: Group, part: Parsed) -> None:
        ways, sides = group.ways(), len(group.faces)
        rerolled = Fraction(sum(map(group.rerolls, group.faces)), sides)
        each = 1 / (1 - rerolled) if group.until_clear else 1 + rerolled
        stopping = sum(count for face, count in ways.items() if not group.explodes(face))
        self.throws += group.count * each * Fraction(sum(ways.values()), stopping)
        if self.throws > limits.MOST_THROWS_EXPECTED:
            cause = _("Rerolls and explosions would make this more than {most:,} throws.")
            raise self._fault(cause, part, most=limits.MOST_THROWS_EXPECTED)

    def _pool(self, part: Parsed, better: int) -> tree.Pool:
        modifiers = [child for child in part.children if child.data in ("select", "count")]
        members = part.children[: len(part.children) - len(modifiers)]
        if modifiers and len(members) == 1:
            raise self._fault(_("A pool compares two or more totals, as in {{d6,d8}}kh1."), part)
        pool = tree.Pool(tuple(self._node(member, better) for member in members))
        return self._scored(pool, len(members), modifiers)

    def _scored[H: Handful](self, handful: H, size: int, modifiers: list[Parsed]) -> H:
        for modifier in modifiers:
            if modifier.data == "count":
                if handful.counting:
                    raise self._fault(_("“{text}” is one too many: dice are counted once."), modifier)
                handful = replace(handful, counting=self._target(modifier.children[1]))
            elif modifier.data == "select":
                selection = self._selection(modifier, len(handful.kept(size)))
                handful = replace(handful, selections=(*handful.selections, selection))
        return handful

    def _selection(self, modifier: Parsed, left: int) -> Selection:
        token, number = modifier.children
        word, count = token.lower(), int(number or 1)
        keep = word[0] == "k"
        # "8d6 d4" is more likely two dice with no sign between them than a drop.
        if word == "d" and number and self.text[token.start_pos - 1].isspace() and count > 1:
            raise self._fault(_("Something like + or - is missing before “{text}”."), modifier)
        if not count:
            raise self._fault(_("“{text}” keeps or drops no dice."), modifier)
        if keep and count > left:
            raise self._fault(_("“{text}” keeps more dice than the {left} rolled."), modifier, left=left)
        if not keep and count >= left:
            raise self._fault(_("“{text}” would leave none of the {left} rolled."), modifier, left=left)
        return Selection(keep, word in ("k", "kh", "dh"), count)
