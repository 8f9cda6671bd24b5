from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Self

from pydantic import Field

from rules.actions import Done, Scene, done
from rules.creation import Step
from rules.datafiles import data_beside
from rules.dice import Dice
from rules.enumeration import chances
from rules.errors import Refusal
from rules.records import Line, Throw, announce, term, thrown
from rules.rolls import Result, Roll
from rules.translation import _, gettext_noop
from rules.trilemma.advancing import check_names
from rules.trilemma.rolls import PRICES, ArrestRoll, PriceRoll, Rarity
from rules.trilemma.sheet import MAGIC, Adventurer, Edge, EdgeName
from rules.trilemma.wealth import Ware
from rules.values import Value

BASE_METAL = 8
HIGHEST_METAL = BASE_METAL + 3
STARTING_THINGS = 6


def _ideas() -> dict[str, Any]:
    return data_beside(__file__, "ideas.toml")


def pick_name(dice: Dice) -> str:
    return f"{dice.pick(_ideas()['names'])} {dice.pick(_ideas()['bynames'])}"


def _made(scene: Scene[Adventurer], sheet: Adventurer, *entries: Throw | Line) -> Done:
    return done(announce("creation.rolled", who=scene.me), *entries, sheets={scene.me.ref: sheet})


class StartingMetal(Roll):
    def roll(self, dice: Dice) -> Result:
        return Result("rolled", dice.roll(3, gettext_noop("METAL: a d6 halved, rounding up")) + BASE_METAL)


class RollMetal(Step):
    label = gettext_noop("METAL")
    help = gettext_noop(
        "Your one stat, for skill, speed and nerve together, is a d3 plus 8. "
        "For scale: 6 is clumsy, 9 trained, 12 masterful, 15 heroic and 18 monstrous."
    )
    rolls = True

    @classmethod
    def suggest(cls, scene: Scene[Adventurer]) -> Self:
        return cls()

    def run(self, scene: Scene[Adventurer]) -> Done:
        result = scene.dice.throw(StartingMetal())
        sheet = scene.me.sheet.but(metal=result.number)
        line = announce("made.metal", metal=sheet.metal, rank=term(sheet.rank))
        return _made(scene, sheet, thrown(scene.me, "metal", result), line)


class FirstEdge(Value):
    name: EdgeName = Field(title=gettext_noop("Edge"))
    points: int = Field(1, title=gettext_noop("Points"), ge=1, le=HIGHEST_METAL)


class ChooseEdges(Step):
    label = gettext_noop("Edges")
    help = gettext_noop(
        "An Edge is anything you have a way with: knives, lies, bees, magic. Share out one point for each "
        "point of METAL. Spending a point makes a test easier."
    )

    # With none yet, the budget still shows; `run` refuses until the points add up.
    edges: tuple[FirstEdge, ...] = Field((), title=gettext_noop("Edges"), max_length=HIGHEST_METAL)

    @classmethod
    def initial(cls, scene: Scene[Adventurer], given: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"edges": [None] * 3, **given}

    @classmethod
    def suggest(cls, scene: Scene[Adventurer]) -> Self:
        taken = {edge.name for who in scene.party for edge in who.sheet.edges[:1]}
        pasts = _ideas()["pasts"]
        names = scene.dice.pick([past for past in pasts if past["edges"][0] not in taken] or pasts)["edges"]
        points = dict.fromkeys([*names, scene.dice.pick(_ideas()["odd_edges"])], 1) | {names[0]: 3}
        while sum(points.values()) < scene.me.sheet.metal:
            points[scene.dice.pick(names)] += 1
        return cls(edges=tuple(FirstEdge(name=name, points=count) for name, count in points.items()))

    @property
    def points(self) -> int:
        return sum(edge.points for edge in self.edges)

    def preview(self, scene: Scene[Adventurer]) -> Iterable[Line]:
        metal = scene.me.sheet.metal
        left = metal - self.points
        key = "points.left" if left > 0 else "points.over" if left else "points.spent"
        yield announce(key, points=self.points, metal=metal, count=abs(left), tests=metal + 1)
        if len(self.edges) == 1 or all(edge.name.casefold() != _(MAGIC) for edge in self.edges):
            yield announce("made.magic")

    def run(self, scene: Scene[Adventurer]) -> Done:
        sheet = scene.me.sheet
        check_names((edge.name for edge in self.edges), "edges")
        if self.points != sheet.metal:
            reason = _("These Edges hold {points} points, and must hold {metal}, the same as your METAL.")
            raise Refusal(reason.format(points=self.points, metal=sheet.metal), "edges")
        edges = [Edge(name=edge.name, points=edge.points) for edge in self.edges]
        return _made(scene, sheet.but(edges=edges, threshold=self.points))


def _dearest(dice: Dice, rarities: tuple[Rarity, ...]) -> int:
    if not rarities:
        return 0
    return max(dice.part(_dearest, rarities[:-1]), dice.throw(PriceRoll(rarity=rarities[-1])).number)


def starting_arrest_chance(rarities: Iterable[Rarity]) -> Fraction:
    """The chance of arrest in a settled place, before the things' prices are rolled."""
    debts = chances(_dearest, tuple(sorted(rarities))).items()
    return sum((chance * ArrestRoll(debt=debt).chance_of("arrest") for debt, chance in debts), Fraction())


class ChooseThings(Step):
    label = gettext_noop("Six things")
    help = gettext_noop(
        "Take any six things. The dice price them, and you owe the price of the dearest. "
        "The more you owe, the likelier an arrest whenever you reach a town."
    )
    rolls = True

    things: tuple[Ware, ...] = Field(
        title=gettext_noop("Things"), min_length=STARTING_THINGS, max_length=STARTING_THINGS
    )

    @classmethod
    def initial(cls, scene: Scene[Adventurer], given: Mapping[str, Any]) -> Mapping[str, Any]:
        # Named rows from the start mean that the arrest odds can show while rarities are tried.
        return {"things": [{"name": name} for name in _ideas()["basics"]], **given}

    @classmethod
    def suggest(cls, scene: Scene[Adventurer]) -> Self:
        first = [edge.name for edge in scene.me.sheet.edges[:1]]
        past = next((past for past in _ideas()["pasts"] if past["edges"][:1] == first), None)
        past = past or scene.dice.pick(_ideas()["pasts"])
        common = [*past["common"], *scene.dice.chance.sample(_ideas()["basics"] + _ideas()["odd_things"], 3)]
        return cls(things=(Ware(name=past["rare"], rarity="rare"), *(Ware(name=name) for name in common)))

    def preview(self, scene: Scene[Adventurer]) -> Iterable[Line]:
        rarities = [thing.rarity for thing in self.things]
        yield announce(
            "made.debt",
            least=max(PRICES[rarity].least for rarity in rarities),
            most=max(PRICES[rarity].most for rarity in rarities),
            chance=starting_arrest_chance(rarities),
        )

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        things, throws = zip(*(ware.priced(scene.dice, me) for ware in self.things), strict=True)
        debt = max(thing.price for thing in things)
        return _made(
            scene,
            me.sheet.but(items=things, debt=debt),
            *throws,
            announce("made.owed", count=debt, coins=term("coins")),
        )


STEPS: dict[str, type[Step]] = {"metal": RollMetal, "edges": ChooseEdges, "things": ChooseThings}
