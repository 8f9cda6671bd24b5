"""Spending Edge points by hand, and refilling them."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Action, Done, Scene, done
from rules.errors import Refusal
from rules.hints import Choice, Choices
from rules.records import Line, say
from rules.sheets import Character
from rules.translation import _, gettext_noop
from rules.trilemma.sheet import Adventurer, Edge
from rules.values import find, replaced


def edge_choices(edges: Iterable[Edge]) -> list[Choice]:
    return [Choice(edge.id, f"{edge.name} ({edge.left}/{edge.points})") for edge in edges]


AnyEdge = Annotated[str, Choices(lambda scene: edge_choices(scene.me.sheet.edges))]
ReadyEdge = Annotated[str, Choices(lambda scene: edge_choices(scene.me.sheet.ready_edges))]


def spend(who: Character[Adventurer], *ids: str) -> tuple[Adventurer, list[Line]]:
    """Spend a point from each of these Edges. Blank ids are skipped."""
    sheet, lines = who.sheet, []
    for id in filter(None, ids):
        sheet = sheet.spend(id)
        edge = find(sheet.edges, id)
        lines.append(say("edge.spent", who=who, edge=edge.name, left=edge.left))
    return sheet, lines


class ChangeEdge(Action):
    label = gettext_noop("Spend or take back a point")
    help = gettext_noop("For a use that needs no test, or to put right a slip.")

    edge: AnyEdge = Field(title=gettext_noop("Edge"))
    by: Literal[-1, 1] = Field(-1, title=gettext_noop("Change"))

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        if self.by < 0:
            sheet, lines = spend(me, self.edge)
            return done(*lines, sheets={me.ref: sheet})
        edge = find(me.sheet.edges, self.edge)
        if edge.left == edge.points:
            raise Refusal(_("{edge} is already full.").format(edge=edge.name), "edge")
        edge = edge.but(spent=edge.points - edge.left - 1)
        return done(
            say("edge.regained", who=me, edge=edge.name, left=edge.left),
            sheets={me.ref: me.sheet.but(edges=replaced(me.sheet.edges, edge))},
        )


class Refill(Action):
    label = gettext_noop("Refill Edges")
    icon = "sparkle"
    narrators_only = True

    @classmethod
    def barred(cls, scene: Scene[Adventurer]) -> str:
        return "" if scene.me.sheet.drained else _("Every Edge is full.")

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        return done(say("edges.refilled", who=me), sheets={me.ref: me.sheet.refilled()})


def _drained_npcs(scene: Scene[Adventurer]) -> list[Character[Adventurer]]:
    return [who for who in scene.cast if who.npc and who.sheet.drained]


class RefillNpcs(Action):
    label = gettext_noop("Refill every NPC’s Edges")
    help = gettext_noop("Player characters get theirs back only by advancing.")
    icon = "sparkle"
    narrators_only = True

    @classmethod
    def barred(cls, scene: Scene[Adventurer]) -> str:
        return "" if _drained_npcs(scene) else _("No NPC has spent an Edge point.")

    def preview(self, scene: Scene[Adventurer]) -> Iterable[Line]:
        return [say("edges.refilled", who=who) for who in _drained_npcs(scene)]

    def run(self, scene: Scene[Adventurer]) -> Done:
        npcs = _drained_npcs(scene)
        return done(
            say("edges.refills", about=npcs),
            *self.preview(scene),
            sheets={who.ref: who.sheet.refilled() for who in npcs},
        )
