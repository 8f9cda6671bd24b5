"""Says how typed dice were understood: `written` in tidy notation, `read` in words."""

from rules.notation import tree
from rules.translation import _, gettext_noop

SIGNS = {"+": "+", "-": "−", "*": "×", "/": "/"}
TARGETS = {
    "<": gettext_noop("under {number}"),
    "<=": gettext_noop("{number} or less"),
    "=": "{number}",
    ">=": gettext_noop("{number} or more"),
    ">": gettext_noop("over {number}"),
}
SELECTIONS = {
    (True, True): gettext_noop("keep the highest"),
    (True, False): gettext_noop("keep the lowest"),
    (False, True): gettext_noop("drop the highest"),
    (False, False): gettext_noop("drop the lowest"),
}


def written(expression: tree.Expression) -> str:
    """Notation that means the same, with every default spelt out and no label."""
    test = expression.test
    return _shown(expression.root, in_words=False) + (f" {test.comparison} {test.number}" if test else "")


def read(expression: tree.Expression) -> str:
    """Such as "4d6 (keep the highest 3) + 2, succeeding on 15 or more"."""
    dice = _shown(expression.root, in_words=True)
    if expression.test:
        return _("{dice}, succeeding on {target}").format(dice=dice, target=_target(expression.test))
    return dice


def _shown(node: tree.Node, in_words: bool) -> str:
    match node:
        case tree.Number():
            return str(node.value)
        case tree.Group() | tree.Pool():
            if isinstance(node, tree.Group):
                dice = f"{node.count}d{'F' if node.shape == 'fate' else node.sides}"
            else:
                dice = "{" + ", ".join(_shown(member, in_words) for member in node.members) + "}"
            return dice + (_explained(node) if in_words else _modifiers(node))
        case tree.Operation():
            text = f"{_shown(node.left, in_words)} {SIGNS[node.sign]} {_shown(node.right, in_words)}"
            return (
                _("{division} (rounded down)").format(division=text)
                if in_words and node.sign == "/"
                else text
            )
        case tree.Negative():
            return f"−{_shown(node.inner, in_words)}"
        case tree.Bracketed():
            return f"({_shown(node.inner, in_words)})"
    return f"{_shown(node.inner, in_words)} [{node.note}]"


def _mark(target: tree.Target) -> str:
    return f"{'' if target.comparison == '=' and target.number >= 0 else target.comparison}{target.number}"


def _modifiers(handful: tree.Handful) -> str:
    text = ""
    if isinstance(handful, tree.Group):
        if handful.reroll:
            text += ("rr" if handful.until_clear else "ro") + _mark(handful.reroll)
        if handful.explode:
            text += "!!" if handful.compound else "!"
            text += "" if handful.explode == tree.Target("=", handful.faces[-1]) else _mark(handful.explode)
    for each in handful.selections:
        text += f"{'k' if each.keep else 'd'}{'h' if each.highest else 'l'}{each.count}"
    return text + (f"cs{_mark(handful.counting)}" if handful.counting else "")


def _target(target: tree.Target) -> str:
    return _(TARGETS[target.comparison]).format(number=target.number)


def _explained(handful: tree.Handful) -> str:
    steps = []
    if isinstance(handful, tree.Group):
        if handful.shape == "tens":
            steps.append(_("two d6 as tens and units"))
        if handful.reroll:
            step = _("reroll {target} until clear") if handful.until_clear else _("reroll {target} once")
            steps.append(step.format(target=_target(handful.reroll)))
        if handful.explode:
            step = (
                _("explode on {target}, adding to that die") if handful.compound else _("explode on {target}")
            )
            steps.append(step.format(target=_target(handful.explode)))
    for each in handful.selections:
        steps.append(_(SELECTIONS[each.keep, each.highest]) + (f" {each.count}" if each.count > 1 else ""))
    if handful.counting:
        steps.append(_("count each {target}").format(target=_target(handful.counting)))
    return f" ({', '.join(steps)})" if steps else ""
