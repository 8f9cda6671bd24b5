"""Limits that a total cannot pass, found without working out its odds. They may be wider than the truth."""

from rules.notation.tree import OPERATIONS, Group, Handful, Negative, Node, Number, Operation, Pool

LONG_STREAK = 50  # explosions; enough to tell the size and sign of an endless total


def bounds(node: Node) -> tuple[int, int]:
    match node:
        case Number():
            return node.value, node.value
        case Group():
            return _of_group(node)
        case Pool():
            lows, highs = zip(*map(bounds, node.members), strict=True)
            return _of_kept(node, sorted(lows), sorted(highs))
        case Operation():
            apply = OPERATIONS[node.sign]
            rights = bounds(node.right)
            corners = [apply(left, right) for left in bounds(node.left) for right in rights]
            return min(corners), max(corners)
        case Negative():
            low, high = bounds(node.inner)
            return -high, -low
    return bounds(node.inner)


def _of_group(group: Group) -> tuple[int, int]:
    faces = group.ways()
    low, high = _of_kept(group, [min(faces)] * group.count, [max(faces)] * group.count)
    return (min(low, low * LONG_STREAK), max(high, high * LONG_STREAK)) if group.explode else (low, high)


def _of_kept(handful: Handful, lows: list[int], highs: list[int]) -> tuple[int, int]:
    places = handful.kept(len(lows))
    if handful.counting:
        return 0, len(places)
    return sum(lows[place] for place in places), sum(highs[place] for place in places)
