"""What typed dice mean, once read. Rolling, odds and display each walk this tree."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
Shape = Literal["plain", "fate", "tens"]
TENS_AND_UNITS = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


@dataclass(frozen=True)
class Target:
    comparison: str
    number: int

    def met_by(self, value: int) -> bool:
        return COMPARISONS[self.comparison](value, self.number)

    @property
    def under(self) -> bool:
        return self.comparison.startswith("<")


@dataclass(frozen=True)
class Selection:
    keep: bool
    highest: bool
    count: int


@dataclass(frozen=True, kw_only=True)
class Handful:
    """Several values, of which some are kept, then added up or counted."""

    selections: tuple[Selection, ...] = ()
    counting: Target | None = None

    def kept(self, size: int) -> range:
        """Which of `size` values stay, by their place from the lowest."""
        places = range(size)
        for each in self.selections:
            from_top = each.highest == each.keep
            staying = min(each.count, len(places)) if each.keep else max(len(places) - each.count, 0)
            places = places[len(places) - staying :] if from_top else places[:staying]
        return places

    def score(self, value: int) -> int:
        return int(self.counting.met_by(value)) if self.counting else value


@dataclass(frozen=True)
class Group(Handful):
    """Dice of one size. Each is rerolled, then explodes, whatever order those were typed in."""

    count: int
    sides: int
    shape: Shape = "plain"
    reroll: Target | None = None
    until_clear: bool = False
    explode: Target | None = None
    compound: bool = False  # an explosion adds to its die, instead of being another die

    @property
    def faces(self) -> Sequence[int]:
        if self.shape == "plain":
            return range(1, self.sides + 1)
        return TENS_AND_UNITS if self.shape == "tens" else (-1, 0, 1)

    def rerolls(self, face: int) -> bool:
        return bool(self.reroll and self.reroll.met_by(face))

    def explodes(self, face: int) -> bool:
        return bool(self.explode and self.explode.met_by(face))

    def ways(self) -> dict[int, int]:
        """The number of ways that one throw ends on each face, after any rerolls."""
        standing = {face: 1 for face in self.faces if not self.rerolls(face)}
        if self.until_clear or not self.reroll:
            return standing
        again = len(self.faces) - len(standing)
        return {face: again + len(self.faces) * (face in standing) for face in self.faces}


@dataclass(frozen=True)
class Pool(Handful):
    members: tuple[Node, ...]


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Operation:
    sign: str
    left: Node
    right: Node


@dataclass(frozen=True)
class Negative:
    inner: Node


@dataclass(frozen=True)
class Bracketed:
    inner: Node


@dataclass(frozen=True)
class Noted:
    inner: Node
    note: str


type Node = Group | Pool | Number | Operation | Negative | Bracketed | Noted


def groups_in(node: Node) -> Iterator[Group]:
    match node:
        case Group():
            yield node
        case Pool():
            for member in node.members:
                yield from groups_in(member)
        case Operation():
            yield from groups_in(node.left)
            yield from groups_in(node.right)
        case Negative() | Bracketed() | Noted():
            yield from groups_in(node.inner)


@dataclass(frozen=True)
class Expression:
    root: Node
    test: Target | None = None
    label: str = ""
    secret: bool = False

    @property
    def groups(self) -> tuple[Group, ...]:
        return tuple(groups_in(self.root))

    def outcome(self, total: int) -> str:
        if not self.test:
            return "rolled"
        return "success" if self.test.met_by(total) else "failure"
