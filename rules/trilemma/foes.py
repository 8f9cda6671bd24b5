"""NPCs never roll. They make a player's next test harder, and the sheet remembers it until then."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Action, Done, Scene, done, named
from rules.errors import Refusal
from rules.hints import Choices
from rules.records import Line, announce, say
from rules.sheets import Character
from rules.translation import _, gettext_noop
from rules.trilemma.edges import ReadyEdge, spend
from rules.trilemma.sheet import Adventurer
from rules.values import Words

Victim = Annotated[str, Choices(lambda scene: named(scene.party))]


def _pressed(who: Character[Adventurer], pressure: str) -> Adventurer:
    if who.sheet.pressure != "none":
        reason = _("{name} has yet to roll against the last threat.").format(name=who.name)
        raise Refusal(reason, "target")
    return who.sheet.but(pressure=pressure)


def _told(text: str) -> list[Line]:
    return [announce("text", text=text)] if text else []


class FoeAction(Action):
    @classmethod
    def barred(cls, scene: Scene[Adventurer]) -> str:
        return "" if scene.me.npc else _("Only an NPC does this.")


class Press(FoeAction):
    label = gettext_noop("Impose disadvantage")
    help = gettext_noop("Their next test is on 4d6, unless they spend a point to cancel it.")
    icon = "sword"
    narrators_only = True

    target: Victim = Field(title=gettext_noop("On"))
    edge: ReadyEdge = Field(
        "",
        title=gettext_noop("Spend a point of"),
        description=gettext_noop("A foe with higher METAL need not spend one."),
    )
    threat: Words = Field("", title=gettext_noop("What the players see"))

    @classmethod
    def initial(cls, scene: Scene[Adventurer], given: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"target": next((who.ref for who in scene.party), ""), **given}

    def preview(self, scene: Scene[Adventurer]) -> Iterable[Line]:
        me, theirs = scene.me, scene.character(self.target).sheet.metal
        key = "outmatched" if me.sheet.metal > theirs else "matched"
        return [say(key, who=me, metal=me.sheet.metal, theirs=theirs)]

    def run(self, scene: Scene[Adventurer]) -> Done:
        me, target = scene.me, scene.character(self.target)
        sheet, spent = spend(me, self.edge)
        return done(
            announce("pressed", who=me, other=target),
            *_told(self.threat),
            *spent,
            sheets={me.ref: sheet, target.ref: _pressed(target, "disadvantage")},
        )


class FoeCast(FoeAction):
    label = gettext_noop("Cast a spell")
    help = gettext_noop("It simply works, unless it is aimed at a player character, who then resists on 3d6.")
    icon = "sparkle"

    edge: ReadyEdge = Field(title=gettext_noop("Spend a point of"))
    second_edge: ReadyEdge = Field(
        "", title=gettext_noop("And a point of"), description=gettext_noop("Magic, if this NPC has it.")
    )
    target: Victim = Field("", title=gettext_noop("On"))
    spell: Words = Field("", title=gettext_noop("What the players see"))

    @classmethod
    def barred(cls, scene: Scene[Adventurer]) -> str:
        return super().barred(scene) or ("" if scene.me.sheet.ready_edges else _("No Edge points are left."))

    @classmethod
    def initial(cls, scene: Scene[Adventurer], given: Mapping[str, Any]) -> Mapping[str, Any]:
        ready = sorted(scene.me.sheet.ready_edges, key=lambda edge: edge.is_magic)
        magic = ready[-1].id if len(ready) > 1 and ready[-1].is_magic else ""
        return {"edge": ready[0].id if ready else "", "second_edge": magic, **given}

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        sheet, spent = spend(me, self.edge, self.second_edge)
        sheets, title = {me.ref: sheet}, announce("foe.cast", who=me)
        if self.target:
            target = scene.character(self.target)
            sheets[target.ref] = _pressed(target, "magic")
            title = announce("foe.cast.other", who=me, other=target)
        return done(title, *_told(self.spell), *spent, sheets=sheets)


class Relent(Action):
    label = gettext_noop("Lift the threat")
    icon = "check"
    narrators_only = True

    @classmethod
    def barred(cls, scene: Scene[Adventurer]) -> str:
        return _("Nothing hangs over the next test.") if scene.me.sheet.pressure == "none" else ""

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        return done(say("pressed.ended", who=me), sheets={me.ref: me.sheet.but(pressure="none")})
