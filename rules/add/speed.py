"""Who goes first, and who runs fastest."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from rules.actions import Action, Done, Scene, done
from rules.add.rolls import InitiativeRoll
from rules.add.sheet import Hero
from rules.game import Initiative
from rules.hints import Each
from rules.records import Line, announce, say, thrown
from rules.translation import gettext_noop
from rules.values import Value


def initiative(scene: Scene[Hero], ambush: bool) -> Initiative:
    me, agility = scene.me, scene.me.sheet.agility
    result = scene.dice.throw(InitiativeRoll(agility=agility, ambush=ambush))
    note = announce("initiative.ambush" if ambush else "initiative.plain", agility=agility)
    return Initiative(thrown(me, "initiative", result, [note]), (result.number, agility, me.in_party))


class RollInitiative(Action):
    label = gettext_noop("Initiative")
    help = gettext_noop("It equals Agility, plus a d6 for whoever springs an ambush or strikes first.")
    icon = "flag"
    rolls = True

    ambush: bool = Field(False, title=gettext_noop("Ambushing or striking first"))

    def run(self, scene: Scene[Hero]) -> Done:
        return done(announce("initiative.taken", who=scene.me), initiative(scene, self.ambush).throw)


class Runner(Value):
    who: str


class Race(Action):
    label = gettext_noop("Race or chase")
    help = gettext_noop("No dice: the highest Move, which is Agility times Resilience, gets there first.")
    icon = "flag"
    narrators_only = True

    runners: Annotated[tuple[Runner, ...], Each(lambda scene: scene.cast, ticked=True)] = Field(
        title=gettext_noop("Who runs"), min_length=2
    )

    def preview(self, scene: Scene[Hero]) -> Iterable[Line]:
        return self.rehearsal(scene)

    def run(self, scene: Scene[Hero]) -> Done:
        runners = sorted(scene.in_play(row.who for row in self.runners), key=lambda who: -who.sheet.move)
        first = [who for who in runners if who.sheet.move == runners[0].sheet.move]
        return done(
            announce("race"),
            announce("race.won", who=first, count=len(first)),
            *(say("race.move", who=who, move=who.sheet.move) for who in runners),
        )
