"""The count of tests, and the three things that an advance can buy."""

from collections import Counter
from collections.abc import Iterable

from pydantic import Field

from rules.actions import Action, Done, Scene, done
from rules.errors import Refusal
from rules.records import Line, announce, say
from rules.sheets import Character
from rules.translation import _, gettext_noop
from rules.trilemma.edges import AnyEdge
from rules.trilemma.rolls import MetalRoll
from rules.trilemma.sheet import Adventurer, Edge, EdgeName
from rules.values import find, replaced

THRESHOLD_STEP = 2


def count_test(who: Character[Adventurer], sheet: Adventurer) -> tuple[Adventurer, list[Line]]:
    threshold = sheet.target
    if sheet.count < threshold:
        sheet = sheet.but(count=sheet.count + 1, threshold=threshold)
        return sheet, [say("counted", who=who, count=sheet.tests_to_go)]
    sheet = sheet.refilled().but(count=0, threshold=threshold + THRESHOLD_STEP, advances=sheet.advances + 1)
    return sheet, [
        say("advanced", who=who, threshold=threshold),
        say("threshold.raised", threshold=sheet.threshold, about=[who]),
    ]


def check_names(names: Iterable[str], field: str) -> None:
    seen = set()
    for name in names:
        if name.casefold() in seen:
            raise Refusal(_("There is already an Edge called “{name}”.").format(name=name), field)
        seen.add(name.casefold())


class Advance(Action):
    icon = "arrow-up"

    @classmethod
    def barred(cls, scene: Scene[Adventurer]) -> str:
        return "" if scene.me.sheet.advances else _("No advance is waiting. Keep testing METAL.")

    def taken(self, sheet: Adventurer, **changes: object) -> Adventurer:
        return sheet.but(advances=sheet.advances - 1, threshold=sheet.target, **changes)


class RaiseMetal(Advance):
    label = gettext_noop("Raise METAL by 1")

    def preview(self, scene: Scene[Adventurer]) -> Iterable[Line]:
        now = scene.me.sheet.metal
        before, after = (MetalRoll.checked({"metal": metal}).chance_of("escape") for metal in (now, now + 1))
        return [announce("advance.chance", before=before, after=after)]

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        sheet = self.taken(me.sheet, metal=me.sheet.metal + 1)
        return done(say("advance.metal", who=me, metal=sheet.metal), sheets={me.ref: sheet})


class AddPoints(Advance):
    label = gettext_noop("Add 2 points to your Edges")
    help = gettext_noop("Both can go to the same Edge.")

    first: AnyEdge = Field(title=gettext_noop("One point to"))
    second: AnyEdge = Field(title=gettext_noop("And one to"))

    def preview(self, scene: Scene[Adventurer]) -> Iterable[Line]:
        return self.rehearsal(scene)

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        edges, lines = me.sheet.edges, []
        for id, added in Counter((self.first, self.second)).items():
            edge = find(edges, id)
            after = edge.points + added
            edges = replaced(edges, edge.but(points=after))
            lines.append(say("edge.raised", edge=edge.name, before=edge.points, after=after, about=[me]))
        return done(say("advance.points", who=me), *lines, sheets={me.ref: self.taken(me.sheet, edges=edges)})


class NewEdge(Advance):
    label = gettext_noop("Take a new Edge")
    help = gettext_noop("It starts with 1 point. Call it “magic” to learn to cast.")

    name: EdgeName = Field(title=gettext_noop("Edge"))

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        check_names([*{edge.name.casefold() for edge in me.sheet.edges}, self.name], "name")
        sheet = self.taken(me.sheet, edges=(*me.sheet.edges, Edge(name=self.name)))
        return done(say("advance.edge", who=me, edge=self.name), sheets={me.ref: sheet})
