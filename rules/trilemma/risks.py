"""Testing METAL: against a risk, with magic, or for a helper."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated, Any, ClassVar

from pydantic import Field

from rules.actions import Action, Done, Scene, done, named
from rules.errors import Refusal
from rules.hints import Choice, Choices
from rules.records import Line, announce, thrown
from rules.rolls import Result
from rules.translation import _, gettext_noop
from rules.trilemma.advancing import count_test
from rules.trilemma.edges import ReadyEdge, edge_choices, spend
from rules.trilemma.rolls import MetalRoll
from rules.trilemma.sheet import Adventurer
from rules.values import Words, find

Risk = Annotated[
    Words, Field(title=gettext_noop("The risk"), description=gettext_noop("What you hope to avoid."))
]
Favoured = Annotated[bool, Field(title=gettext_noop("Advantage: things are in your favour"))]
Hindered = Annotated[bool, Field(title=gettext_noop("Disadvantage: things are against you"))]


def _under(roll: MetalRoll) -> Line:
    return announce("under", count=roll.count, metal=roll.metal)


def _notes(roll: MetalRoll, result: Result) -> list[Line]:
    notes = [_under(roll)]
    if roll.magic:
        notes.append(announce("magic.plain"))
    elif roll.advantage and roll.disadvantage:
        notes.append(announce("cancelled"))
    elif roll.advantage or roll.disadvantage:
        notes.append(announce("advantage" if roll.advantage else "disadvantage"))
    if result.outcome == "suffer" and result.number < roll.metal:
        notes.append(announce("double_six"))
    return notes


class PlayersRoll(Action):
    icon = "dice"
    rolls = True

    @classmethod
    def barred(cls, scene: Scene[Adventurer]) -> str:
        return _("NPCs never roll: the players test METAL against them.") if scene.me.npc else ""


class OwnTest(PlayersRoll):
    """A test of the character's own METAL, which counts towards advancing."""

    answers: ClassVar[tuple[str, ...]] = ()  # the kinds of pressure that it ends

    @abstractmethod
    def roll(self, sheet: Adventurer) -> MetalRoll: ...

    def chance(self, scene: Scene[Adventurer]) -> Fraction:
        return self.roll(scene.me.sheet).chance_of("escape")

    def make(self, scene: Scene[Adventurer], title: Line, *edges: str, backfires: bool = False) -> Done:
        me, roll = scene.me, self.roll(scene.me.sheet)
        sheet, spent = spend(me, *edges)
        result = scene.dice.throw(roll)
        if sheet.pressure in self.answers:
            sheet = sheet.but(pressure="none")
        sheet, counted = count_test(me, sheet)
        return done(
            title,
            thrown(me, "metal", result, _notes(roll, result)),
            *([announce("backfire", who=me)] if backfires and result.outcome == "suffer" else []),
            *spent,
            *counted,
            sheets={me.ref: sheet},
        )


class FaceRisk(OwnTest):
    label = gettext_noop("Test METAL")
    help = gettext_noop("Roll under your METAL to escape the risk. Fewer dice are better.")
    answers = ("disadvantage", "magic")

    risk: Risk = ""
    advantage: Favoured = False
    disadvantage: Hindered = False
    edge: ReadyEdge = Field(
        "",
        title=gettext_noop("Spend a point of"),
        description=gettext_noop("It cancels disadvantage, or else buys advantage."),
    )
    second_edge: ReadyEdge = Field(
        "", title=gettext_noop("And a second point"), description=gettext_noop("To do both.")
    )

    def _uses(self, sheet: Adventurer) -> list[str]:
        """What Edge points could do for this test, in the order they are used."""
        if sheet.pressure == "magic":
            return []
        return ["cancels"] * (self.disadvantage or sheet.pressure == "disadvantage") + ["buys"] * (
            not self.advantage
        )

    def _points(self) -> list[str]:
        return [id for id in (self.edge, self.second_edge) if id]

    def roll(self, sheet: Adventurer) -> MetalRoll:
        wanting = self._uses(sheet)[len(self._points()) :]
        if sheet.pressure == "magic":
            return MetalRoll(metal=sheet.metal, magic=True)
        return MetalRoll(
            metal=sheet.metal, advantage="buys" not in wanting, disadvantage="cancels" in wanting
        )

    def _spending(self, sheet: Adventurer) -> list[Line]:
        points, uses = self._points(), self._uses(sheet)
        if points and sheet.pressure == "magic":
            raise Refusal(_("This test resists magic, so no Edge can help. Keep the point."), "edge")
        if len(points) > len(uses):
            field = "second_edge" if self.second_edge else "edge"
            raise Refusal(_("You are down to 2d6 without that point, so keep it."), field)
        return [
            announce(f"edge.{use}", edge=find(sheet.edges, id).name)
            for id, use in zip(points, uses, strict=False)
        ]

    def chance(self, scene: Scene[Adventurer]) -> Fraction:
        self._spending(scene.me.sheet)  # a test that would be refused has no chance to show
        return super().chance(scene)

    def preview(self, scene: Scene[Adventurer]) -> Iterable[Line]:
        return [*self._spending(scene.me.sheet), _under(self.roll(scene.me.sheet))]

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        self._spending(me.sheet)
        key = "resisted" if me.sheet.pressure == "magic" else "tested"
        return self.make(scene, _title(key, self.risk, who=me), *self._points())


def _title(key: str, risk: str, **args: Any) -> Line:
    return announce(f"{key}.risk", risk=risk, **args) if risk else announce(key, **args)


class MagicTest(OwnTest):
    icon = "sparkle"

    def roll(self, sheet: Adventurer) -> MetalRoll:
        return MetalRoll(metal=sheet.metal, magic=True)


class Resist(MagicTest):
    label = gettext_noop("Resist magic")
    help = gettext_noop("Always 3d6, and it costs nothing.")
    answers = ("magic",)

    risk: Risk = ""

    def run(self, scene: Scene[Adventurer]) -> Done:
        return self.make(scene, _title("resisted", self.risk, who=scene.me))


def shaping_edges(scene: Scene[Adventurer]) -> list[Choice]:
    return edge_choices(edge for edge in scene.me.sheet.ready_edges if not edge.is_magic)


class Cast(MagicTest):
    label = gettext_noop("Use magic")
    help = gettext_noop("Spend a point of magic and a point of the Edge that shapes it. It may turn on you.")

    edge: Annotated[str, Choices(shaping_edges)] = Field(title=gettext_noop("Shaped by"))
    spell: Words = Field("", title=gettext_noop("What it does"))

    @classmethod
    def barred(cls, scene: Scene[Adventurer]) -> str:
        magic = scene.me.sheet.magic
        if reason := super().barred(scene):
            return reason
        if not magic:
            return _("Casting needs an Edge called “magic”.")
        if not magic.left:
            return _("No points are left in {edge}.").format(edge=magic.name)
        return "" if shaping_edges(scene) else _("Casting needs a point in a second Edge.")

    @classmethod
    def initial(cls, scene: Scene[Adventurer], given: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"edge": next((choice.value for choice in shaping_edges(scene)), ""), **given}

    def preview(self, scene: Scene[Adventurer]) -> Iterable[Line]:
        sheet = scene.me.sheet
        if sheet.magic:
            yield announce("edge.cast", magic=sheet.magic.name, edge=find(sheet.edges, self.edge).name)

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        assert me.sheet.magic
        title = _title("cast", self.spell, who=me, edge=find(me.sheet.edges, self.edge).name)
        return self.make(scene, title, me.sheet.magic.id, self.edge, backfires=True)


def helpers(scene: Scene[Adventurer]) -> list[Choice]:
    return named(who for who in scene.others if who.npc)


class TakeHelp(PlayersRoll):
    label = gettext_noop("Take an NPC’s help")
    help = gettext_noop("You roll, against the helper’s METAL. It does not count towards advancing.")
    icon = "give"

    helper: Annotated[str, Choices(helpers)] = Field(title=gettext_noop("Helper"))
    risk: Risk = ""
    advantage: Favoured = False
    disadvantage: Hindered = False

    @classmethod
    def barred(cls, scene: Scene[Adventurer]) -> str:
        return super().barred(scene) or ("" if helpers(scene) else _("No NPC is here to help."))

    def _roll(self, scene: Scene[Adventurer]) -> MetalRoll:
        metal = scene.character(self.helper).sheet.metal
        return MetalRoll(metal=metal, advantage=self.advantage, disadvantage=self.disadvantage)

    def chance(self, scene: Scene[Adventurer]) -> Fraction | None:
        # The odds would tell a player the helper's METAL.
        return self._roll(scene).chance_of("escape") if scene.narrating else None

    def run(self, scene: Scene[Adventurer]) -> Done:
        me, helper, roll = scene.me, scene.character(self.helper), self._roll(scene)
        result = scene.dice.throw(roll)
        return done(
            _title("helped", self.risk, who=me, other=helper),
            thrown(me, "helper", result, _notes(roll, result), against=[helper]),
            announce("uncounted"),
        )
