from pydantic import Field

from rules.actions import Action, done
from rules.creation import Step
from rules.game import Game, Ruling
from rules.records import announce, say, thrown
from rules.sheets import Item, Sheet

from .rolls import DareRoll


class Daredevil(Sheet[Item]):
    pluck: int = Field(3, title="Pluck", ge=0, le=5)


class ChoosePluck(Step):
    label = "Your Pluck"

    pluck: int = Field(3, title="Pluck", ge=2, le=4)

    @classmethod
    def suggest(cls, scene):
        return cls()

    def run(self, scene):
        me = scene.me
        return done(say("created", who=me), sheets={me.ref: me.sheet.but(pluck=self.pluck)})


class Dare(Action):
    label = "Dare"
    rolls = True

    def chance(self, scene):
        return DareRoll(pluck=scene.me.sheet.pluck).chance_of("holds")

    def run(self, scene):
        me, pluck = scene.me, scene.me.sheet.pluck
        result = scene.dice.throw(DareRoll(pluck=pluck))
        after = me.sheet.but(pluck=max(pluck - 1, 0)) if result.outcome == "bolts" else me.sheet
        return done(announce("dared", who=me), thrown(me, "pluck", result), sheets={me.ref: after})


GAME = Game(
    slug="pluck",
    name="Pluck",
    blurb="Roll a d6 at or under your Pluck, or lose a point of it.",
    sheet=Daredevil,
    steps={"pluck": ChoosePluck},
    pick_name=lambda dice: dice.pick(["Bunty", "Osric"]),
    actions={"dare": Dare},
    words={"pluck": "Pluck", "dared": "{who} takes a dare", "holds": "Holds", "bolts": "Bolts"},
    tones={"holds": "good", "bolts": "bad"},
    rulings=(Ruling("Pluck stops at 0.", "There is nothing left to lose."),),
)
