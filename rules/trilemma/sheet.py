from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field

from rules.errors import Refusal
from rules.hints import InPlay, Shown
from rules.sheets import Coins, Item, Sheet
from rules.translation import _, gettext_noop
from rules.trilemma.rolls import ArrestRoll, Metal, Rarity
from rules.values import Listed, find, replaced

MOST_EDGES = 40
MOST_POINTS = 99
MOST_OFFERS = 10
MOST_TESTS = 9999
MAGIC = gettext_noop("magic")
# The word for each METAL, which holds until the next.
LADDER = {6: "clumsy", 9: "trained", 12: "masterful", 15: "heroic", 18: "monstrous"}

EdgeName = Annotated[str, Field(min_length=1, max_length=40)]


class Edge(Listed):
    name: EdgeName = Field(title=gettext_noop("Edge"))
    points: int = Field(1, title=gettext_noop("Points"), ge=1, le=MOST_POINTS)
    spent: Annotated[int, InPlay] = Field(0, title=gettext_noop("Spent"), ge=0, le=MOST_POINTS)

    @property
    def left(self) -> int:
        return max(self.points - self.spent, 0)

    @property
    def is_magic(self) -> bool:
        return self.name.casefold() in (MAGIC, _(MAGIC).casefold())


class Thing(Item):
    rarity: Rarity = Field("common", title=gettext_noop("Rarity"))
    price: Coins = Field(0, title=gettext_noop("Price of one, in coins"))

    @property
    def cost(self) -> int:
        return self.price * self.quantity

    @property
    def label(self) -> str:
        return f"{self.quantity} × {self.name}" if self.quantity > 1 else self.name


class Adventurer(Sheet[Thing]):
    """A player character or an NPC. NPCs never roll, so their count and threshold stay unused."""

    metal: Metal = Field(9, title=gettext_noop("METAL"))
    edges: tuple[Edge, ...] = Field((), title=gettext_noop("Edges"), max_length=MOST_EDGES)
    threshold: int = Field(
        0,
        title=gettext_noop("Threshold"),
        description=gettext_noop("Leave at 0 to start from the total of the Edges."),
        ge=0,
        le=MOST_TESTS,
    )
    count: int = Field(0, title=gettext_noop("Tests counted"), ge=0, le=MOST_TESTS)
    advances: int = Field(0, title=gettext_noop("Advances waiting"), ge=0, le=MOST_TESTS)
    debt: Coins = Field(0, title=gettext_noop("Debt"))
    offers: Annotated[tuple[Thing, ...], InPlay] = Field(
        (), title=gettext_noop("Prices asked"), max_length=MOST_OFFERS
    )
    # What a foe has done to the next test.
    pressure: Annotated[Literal["none", "disadvantage", "magic"], Shown("pressure.{}"), InPlay] = Field(
        "none", title=gettext_noop("Next test")
    )

    @property
    def rank(self) -> str:
        return LADDER[max((metal for metal in LADDER if metal <= self.metal), default=min(LADDER))]

    @property
    def edge_total(self) -> int:
        return sum(edge.points for edge in self.edges)

    @property
    def target(self) -> int:
        """The threshold in force: a sheet typed in without one starts from its Edges."""
        return self.threshold or self.edge_total

    @property
    def tests_to_go(self) -> int:
        return max(self.target + 1 - self.count, 1)

    @property
    def tests_needed(self) -> int:
        return self.count + self.tests_to_go

    @property
    def arrest_chance(self) -> Fraction:
        return ArrestRoll(debt=self.debt).chance_of("arrest")

    @property
    def magic(self) -> Edge | None:
        return next((edge for edge in self.edges if edge.is_magic), None)

    @property
    def ready_edges(self) -> tuple[Edge, ...]:
        return tuple(edge for edge in self.edges if edge.left)

    @property
    def drained(self) -> bool:
        return any(edge.spent for edge in self.edges)

    def spend(self, id: str) -> Self:
        edge = find(self.edges, id)
        if not edge.left:
            raise Refusal(_("No points are left in {edge}.").format(edge=edge.name))
        return self.but(edges=replaced(self.edges, edge.but(spent=edge.spent + 1)))

    def refilled(self) -> Self:
        return self.but(edges=[edge.but(spent=0) for edge in self.edges])
