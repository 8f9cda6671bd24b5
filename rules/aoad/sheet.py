from typing import Annotated, Literal, Self, get_args

from pydantic import Field

from rules.aoad.rolls import DieSize
from rules.hints import ForNpcs, Hidden, InPlay
from rules.sheets import Item, Sheet
from rules.translation import gettext_noop
from rules.values import Listed, Name, Value, Words

AbilityName = Literal["cunning", "vigour", "willpower"]
ABILITIES: tuple[AbilityName, ...] = get_args(AbilityName)
FeatureKind = Literal["skill", "perk", "flaw"]
STARTING_SIDES = 24
FREE_TOOLS = 5
TICKS_TO_LEARN = 3
SKILLS_IN_A_JOB = 3


class Ability(Value):
    base: DieSize = Field(8, title=gettext_noop("Base size"))
    current: Annotated[DieSize, InPlay] = Field(
        default_factory=lambda sizes: sizes.get("base"), title=gettext_noop("Current size")
    )

    @property
    def lowered(self) -> bool:
        return self.current < self.base

    @property
    def raised(self) -> bool:
        return self.current > self.base


class Job(Listed):
    title: Name = Field(title=gettext_noop("Job"))
    skills: tuple[Name, ...] = Field(
        title=gettext_noop("Skills"), min_length=SKILLS_IN_A_JOB, max_length=SKILLS_IN_A_JOB
    )
    perk: Name = Field(title=gettext_noop("Perk"))
    flaw: Name = Field(title=gettext_noop("Flaw"))


class Feature(Listed):
    name: Name = Field(title=gettext_noop("Feature"))
    kind: FeatureKind = Field("skill", title=gettext_noop("Kind"))


class Training(Listed):
    name: Name = Field(title=gettext_noop("Skill"))
    basics: bool = Field(False, title=gettext_noop("Basics learned"))
    ticks: int = Field(0, title=gettext_noop("Practice ticks"), ge=0, le=TICKS_TO_LEARN)

    @property
    def learned(self) -> bool:
        return self.ticks == TICKS_TO_LEARN

    @property
    def practising(self) -> bool:
        return self.basics and not self.learned


class Injury(Listed):
    ability: AbilityName = Field(title=gettext_noop("Injured ability"))
    cause: Words = Field("", title=gettext_noop("Cause"))


class Gear(Item):
    kind: Literal["item", "tool", "pocket", "heavy", "standard"] = Field(
        "item",
        title=gettext_noop("Kind"),
        description=gettext_noop("Pocket items, standard gear and five tools take no room."),
    )
    skill: Annotated[str, Field(max_length=120)] = Field(
        "", title=gettext_noop("Grants a Skill"), description=gettext_noop("For a special item.")
    )


class Offer(Value):
    """Two consequences for the player to choose between."""

    consequences: tuple[str, str]
    text: Words = ""


class Adventurer(Sheet[Gear]):
    cunning: Ability = Field(Ability(), title=gettext_noop("Cunning"))
    vigour: Ability = Field(Ability(), title=gettext_noop("Vigour"))
    willpower: Ability = Field(Ability(), title=gettext_noop("Willpower"))
    jobs: tuple[Job, ...] = Field((), title=gettext_noop("Jobs"), max_length=20)
    features: tuple[Feature, ...] = Field((), title=gettext_noop("Features"), max_length=60)
    training: tuple[Training, ...] = Field((), title=gettext_noop("Training"), max_length=60)
    injuries: tuple[Injury, ...] = Field((), title=gettext_noop("Injuries"), max_length=20)
    strengths: Annotated[tuple[Name, ...], ForNpcs] = Field(
        (), title=gettext_noop("Strengths"), max_length=12
    )
    weaknesses: Annotated[tuple[Name, ...], ForNpcs] = Field(
        (), title=gettext_noop("Weaknesses"), max_length=12
    )
    breather_taken: Annotated[bool, InPlay] = Field(
        False, title=gettext_noop("Has had a Breather since the story last moved")
    )

    # Decisions that wait for the player.
    rest_due: Annotated[Literal["", "adequate", "breather"], Hidden] = ""
    beaten: Annotated[tuple[str, ...], Hidden] = ()
    offer: Annotated[Offer | None, Hidden] = None

    def ability(self, name: str) -> Ability:
        ability: Ability = getattr(self, name)
        return ability

    def with_ability(self, name: str, **sizes: int) -> Self:
        return self.but(**{name: self.ability(name).but(**sizes)})

    @property
    def abilities(self) -> dict[AbilityName, Ability]:
        return {name: self.ability(name) for name in ABILITIES}

    @property
    def lowered(self) -> list[AbilityName]:
        return [name for name in ABILITIES if self.ability(name).lowered]

    @property
    def learned(self) -> list[Training]:
        return [skill for skill in self.training if skill.learned]

    def count(self, kind: str) -> int:
        return sum(item.quantity for item in self.items if item.kind == kind)

    @property
    def load(self) -> int:
        return self.count("item") + max(self.count("tool") - FREE_TOOLS, 0)

    @property
    def capacity(self) -> int:
        return self.vigour.base
