"""Our page has no rules for making a character, so the figures are typed in or suggested."""

from collections.abc import Iterable
from typing import Any, Self

from pydantic import Field

from rules.actions import Done, Scene, done
from rules.adventure.rolls import EASY, CheckRoll, Rating
from rules.adventure.sheet import MOST_THREADS, Adventurer, Belonging, Size
from rules.adventure.upkeep import with_attribute
from rules.creation import Step
from rules.datafiles import data_beside
from rules.dice import Dice
from rules.records import Line, announce
from rules.sheets import Coins
from rules.translation import gettext_noop
from rules.values import Name, Value


def _ideas() -> dict[str, Any]:
    return data_beside(__file__, "ideas.toml")


def pick_name(dice: Dice) -> str:
    return f"{dice.pick(_ideas()['given_names'])} {dice.pick(_ideas()['family_names'])}"


def _made(scene: Scene[Adventurer], sheet: Adventurer) -> Done:
    return done(announce("creation.rolled", who=scene.me), sheets={scene.me.ref: sheet})


class Figures(Step):
    label = gettext_noop("Your figures")
    help = gettext_noop("Copy them from your own sheet, or agree them with the Narrator. 2 to 4 is capable.")

    adventure: Rating = Field(
        3, title=gettext_noop("Adventure"), description=gettext_noop("Alertness, quick reactions and luck.")
    )
    armor: Rating = Field(
        1, title=gettext_noop("Armor"), description=gettext_noop("How hard you are to hit.")
    )
    size: Size = Field("medium", title=gettext_noop("Size"))
    threads: int = Field(
        2,
        title=gettext_noop("Threads"),
        description=gettext_noop("Unravel one for an extra action."),
        ge=0,
        le=MOST_THREADS,
    )

    @classmethod
    def suggest(cls, scene: Scene[Adventurer]) -> Self:
        # What one lacks in Adventure is made up in Armor, so suggested characters are evenly matched.
        adventure = scene.dice.pick((2, 3, 4))
        return cls(adventure=adventure, armor=4 - adventure)

    def preview(self, scene: Scene[Adventurer]) -> Iterable[Line]:
        chance = CheckRoll(attribute=self.adventure, opposition=EASY).chance_of("success")
        return [announce("figures.mean", luck=Adventurer(**dict(self)).luck, chance=chance)]

    def run(self, scene: Scene[Adventurer]) -> Done:
        return _made(scene, scene.me.sheet.but(**dict(self)))


class Named(Value):
    name: Name = Field(title=gettext_noop("Name"))
    rating: Rating = Field(1, title=gettext_noop("Rating"))


class FurtherAttributes(Step):
    label = gettext_noop("Other attributes")
    help = gettext_noop("Name any others that your table uses. Each gets its own button for checks.")

    attributes: tuple[Named, ...] = Field((), title=gettext_noop("Attributes"), max_length=8)

    @classmethod
    def suggest(cls, scene: Scene[Adventurer]) -> Self:
        best, second = scene.dice.chance.sample(_ideas()["attributes"], 2)
        return cls(attributes=(Named(name=best, rating=3), Named(name=second, rating=1)))

    def run(self, scene: Scene[Adventurer]) -> Done:
        sheet = scene.me.sheet
        for attribute in self.attributes:
            sheet = with_attribute(sheet, attribute.name, attribute.rating)
        return _made(scene, sheet)


class Pack(Step):
    label = gettext_noop("Belongings")
    help = gettext_noop("Size matters for Toss: you can throw only what is two sizes below your own.")

    tiny: tuple[Name, ...] = Field((), title=gettext_noop("Tiny things, that fit in a hand"), max_length=6)
    small: tuple[Name, ...] = Field((), title=gettext_noop("Small things, that fit in a pack"), max_length=6)
    coins: Coins = Field(10, title=gettext_noop("Coins"))

    @classmethod
    def suggest(cls, scene: Scene[Adventurer]) -> Self:
        sample = scene.dice.chance.sample
        return cls.checked({size: sample(names, 2) for size, names in _ideas()["items"].items()})

    def run(self, scene: Scene[Adventurer]) -> Done:
        items = [Belonging(name=name) for name in self.tiny]
        items += [Belonging(name=name, size="small") for name in self.small]
        return _made(scene, scene.me.sheet.but(items=items, coins=self.coins))


STEPS: dict[str, type[Step]] = {"figures": Figures, "attributes": FurtherAttributes, "belongings": Pack}
