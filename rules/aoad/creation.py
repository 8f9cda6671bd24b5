from collections.abc import Iterable
from itertools import product
from typing import Annotated, Any, Self

from pydantic import Field

from rules.actions import Done, Scene, done
from rules.aoad.rolls import SIZES, Sides
from rules.aoad.sheet import (
    ABILITIES,
    FREE_TOOLS,
    SKILLS_IN_A_JOB,
    STARTING_SIDES,
    Ability,
    Adventurer,
    Feature,
    FeatureKind,
    Gear,
    Job,
)
from rules.creation import Step
from rules.datafiles import data_beside
from rules.dice import Dice
from rules.errors import Refusal
from rules.hints import Shown
from rules.records import Line, announce
from rules.translation import _, gettext_noop
from rules.values import Name

SPREADS = [sizes for sizes in product(SIZES, repeat=len(ABILITIES)) if sum(sizes) == STARTING_SIDES]
STANDARD_GEAR = (
    gettext_noop("Clothes"),
    gettext_noop("Backpack"),
    gettext_noop("Light source"),
    gettext_noop("Packed lunch"),
    gettext_noop("Wallet"),
)
STARTING_SILVER = 10


def _ideas() -> dict[str, Any]:
    return data_beside(__file__, "ideas.toml")


def pick_name(dice: Dice) -> str:
    return f"{dice.pick(_ideas()['given_names'])} {dice.pick(_ideas()['family_names'])}"


def _made(scene: Scene[Adventurer], **changes: Any) -> Done:
    return done(
        announce("creation.rolled", who=scene.me), sheets={scene.me.ref: scene.me.sheet.but(**changes)}
    )


class ChooseAbilities(Step):
    label = gettext_noop("Abilities")
    help = gettext_noop(
        "Pick the word that fits for each. Bigger dice roll better, and their sides must add to 24."
    )

    cunning: Annotated[Sides, Shown("cunning.{}")] = Field(
        8, title=gettext_noop("Cunning"), description=gettext_noop("Plans, wits and noticing things.")
    )
    vigour: Annotated[Sides, Shown("vigour.{}")] = Field(
        8,
        title=gettext_noop("Vigour"),
        description=gettext_noop("Graft and grit, and how much you can carry."),
    )
    willpower: Annotated[Sides, Shown("willpower.{}")] = Field(
        8, title=gettext_noop("Willpower"), description=gettext_noop("Nerve, heart and persuasion.")
    )

    @classmethod
    def suggest(cls, scene: Scene[Adventurer]) -> Self:
        return cls.checked(dict(zip(ABILITIES, scene.dice.pick(SPREADS), strict=True)))

    @property
    def sides(self) -> int:
        return self.cunning + self.vigour + self.willpower

    def preview(self, scene: Scene[Adventurer]) -> Iterable[Line]:
        left = STARTING_SIDES - self.sides
        key = "sides.left" if left > 0 else "sides.over" if left else "sides.spent"
        return [announce(key, sides=self.sides, count=abs(left))]

    def run(self, scene: Scene[Adventurer]) -> Done:
        if self.sides != STARTING_SIDES:
            raise Refusal(
                _("These dice have {sides} sides between them, and must have 24.").format(sides=self.sides)
            )
        return _made(scene, **{name: Ability(base=size, current=size) for name, size in self})


class FirstJob(Step):
    label = gettext_noop("Job")
    help = gettext_noop("What did you do before all this? Humble and particular beats grand and vague.")

    title: Name = Field(
        title=gettext_noop("Job"), description=gettext_noop("How would the neighbours describe you?")
    )
    skills: tuple[Name, ...] = Field(
        title=gettext_noop("Three Skills"),
        description=gettext_noop("What could you do in your sleep by now? Strange talents count."),
        min_length=SKILLS_IN_A_JOB,
        max_length=SKILLS_IN_A_JOB,
    )
    perk: Name = Field(
        title=gettext_noop("Perk"), description=gettext_noop("How has the work changed you for the better?")
    )
    flaw: Name = Field(
        title=gettext_noop("Flaw"), description=gettext_noop("And what habit or trouble came with it?")
    )

    @classmethod
    def suggest(cls, scene: Scene[Adventurer]) -> Self:
        # Two adventurers with one Job make a dull party.
        taken = {job.title for who in scene.party for job in who.sheet.jobs}
        jobs = _ideas()["jobs"]
        job = scene.dice.pick([job for job in jobs if job["title"] not in taken] or jobs)
        return cls.checked({name: job[name] for name in cls.model_fields})

    def run(self, scene: Scene[Adventurer]) -> Done:
        return _made(scene, jobs=[Job.checked(dict(self))])


class FirstFeature(Step):
    label = gettext_noop("Feature")
    help = gettext_noop("One thing about you that has nothing to do with work: a hobby, a gift or a failing.")

    name: Name = Field(title=gettext_noop("Feature"))
    kind: FeatureKind = Field("skill", title=gettext_noop("It is a"))

    @classmethod
    def suggest(cls, scene: Scene[Adventurer]) -> Self:
        kind, names = scene.dice.pick(list(_ideas()["features"].items()))
        return cls(kind=kind, name=scene.dice.pick(names))

    def run(self, scene: Scene[Adventurer]) -> Done:
        return _made(scene, features=[Feature(name=self.name, kind=self.kind)])


class Pack(Step):
    label = gettext_noop("Equipment")
    help = gettext_noop(
        "You have clothes, a backpack, a light, lunch and 10 silver. What else did you bring from work?"
    )

    tools: tuple[Name, ...] = Field(
        (), title=gettext_noop("Up to five tools or weapons"), max_length=FREE_TOOLS
    )

    @classmethod
    def suggest(cls, scene: Scene[Adventurer]) -> Self:
        titles = {job.title for job in scene.me.sheet.jobs}
        fitting = next((job["tools"] for job in _ideas()["jobs"] if job["title"] in titles), None)
        return cls(tools=fitting or tuple(scene.dice.chance.sample(_ideas()["any_tools"], 3)))

    def run(self, scene: Scene[Adventurer]) -> Done:
        tools = [Gear(name=name, kind="tool") for name in self.tools]
        standard = [Gear(name=_(name), kind="standard") for name in STANDARD_GEAR]
        return _made(scene, items=[*tools, *standard], coins=STARTING_SILVER)


STEPS: dict[str, type[Step]] = {
    "abilities": ChooseAbilities,
    "job": FirstJob,
    "feature": FirstFeature,
    "equipment": Pack,
}
