"""Making a treasure hunter: nearly all of it is rolled."""

from collections.abc import Iterable
from typing import Any, Literal, Self, get_args

from pydantic import Field

from rules.aasb.sheet import ABILITIES, TRAITS, Background, Gear, Hunter
from rules.actions import Done, Scene, done
from rules.creation import Step
from rules.datafiles import data_beside
from rules.dice import Dice
from rules.finds import rolling_for, stow
from rules.inventory import put_in
from rules.records import Line, Throw, announce, thrown
from rules.rolls import Result
from rules.tables.rolling import roll_table
from rules.translation import _, gettext_noop
from rules.values import Name

GEAR_ROLLS = 3
STARTING_RATIONS = 2

Guard = Literal["shield", "lantern"]
Spare = Literal["simple_weapon", "mail"]
Prize = Literal["martial_weapon", "spellbook"]


def _ideas() -> dict[str, Any]:
    return data_beside(__file__, "ideas.toml")


def pick_name(dice: Dice) -> str:
    return f"{dice.pick(_ideas()['given_names'])} {dice.pick(_ideas()['family_names'])}"


def _summed(scene: Scene[Hunter], key: str, count: int) -> Throw:
    total = scene.dice.total(count, 6, scene.game.words[key])
    return thrown(scene.me, key, Result("rolled", total, tuple(scene.dice.rolled[-count:])))


def _drawn(scene: Scene[Hunter], key: str) -> tuple[str, Throw]:
    table = scene.table(key)
    with rolling_for(table.name):
        outcome = roll_table(table, scene.dice, scene.tables)
    result = Result("rolled", outcome.total, outcome.dice)
    return outcome.text, thrown(scene.me, key, result, [announce("text", text=outcome.text)])


def _made(scene: Scene[Hunter], sheet: Hunter, *throws: Throw) -> Done:
    return done(announce("creation.rolled", who=scene.me), *throws, sheets={scene.me.ref: sheet})


class Rolled(Step):
    rolls = True

    @classmethod
    def suggest(cls, scene: Scene[Hunter]) -> Self:
        return cls()


class RollAbilities(Rolled):
    label = gettext_noop("Abilities")
    help = gettext_noop(
        "3d6 each for Strength, Dexterity and Willpower, in that order, then a d6 for HP: your knack for "
        "not getting hurt. You will be rolling under your abilities, so high is good."
    )

    def run(self, scene: Scene[Hunter]) -> Done:
        scores = {ability: _summed(scene, ability, 3) for ability in ABILITIES}
        hp = _summed(scene, "hp", 1)
        sheet = scene.me.sheet.but(
            **{ability: throw.value for ability, throw in scores.items()}, max_hp=hp.value, hp=hp.value
        )
        return _made(scene, sheet, *scores.values(), hp)


class RollPast(Rolled):
    label = gettext_noop("Who you were")
    help = gettext_noop(
        "The trade you once had, how you come across, your weakness, and what went so wrong that a dungeon "
        "looks like a living."
    )

    def run(self, scene: Scene[Hunter]) -> Done:
        trade, first = _drawn(scene, "backgrounds")
        traits = {trait: _drawn(scene, trait) for trait in TRAITS}
        # A campaign's own tables can hold more text, or less, than a sheet has room for.
        sheet = scene.me.sheet.but(
            backgrounds=[Background(name=trade[:120])] if trade.strip() else [],
            **{trait: text[:300] for trait, (text, _throw) in traits.items()},
        )
        return _made(scene, sheet, first, *(throw for _text, throw in traits.values()))


class RollGear(Rolled):
    label = gettext_noop("Your pack")
    help = gettext_noop(
        "A backpack, two rations, a d6 of gold, and three rolls for whatever else you scrounged."
    )

    def run(self, scene: Scene[Hunter]) -> Done:
        gold = _summed(scene, "gold", 1)
        pack = [
            Gear(name=_("Backpack"), kind="container"),
            Gear(name=_("Rations"), kind="ration", quantity=STARTING_RATIONS),
        ]
        sheet, throws = scene.me.sheet.but(items=pack, coins=gold.value), []
        for _roll in range(GEAR_ROLLS):
            text, throw = _drawn(scene, "gear")
            sheet = stow(sheet, text, Gear)
            throws.append(throw)
        return _made(scene, sheet, gold, *throws)


class ChooseKit(Step):
    label = gettext_noop("Three choices")
    help = gettext_noop("You could afford only one of each pair. Somebody in the party will want a light.")

    guard: Guard = Field("lantern", title=gettext_noop("In your off hand"))
    spare: Spare = Field("simple_weapon", title=gettext_noop("For a scrap"))
    prize: Prize = Field("martial_weapon", title=gettext_noop("Your pride and joy"))
    spare_name: Name | None = Field(None, title=gettext_noop("What the simple weapon is, if you take one"))
    prize_name: Name | None = Field(None, title=gettext_noop("What the martial weapon or spellbook is"))

    @classmethod
    def suggest(cls, scene: Scene[Hunter]) -> Self:
        pick = scene.dice.pick
        prize = pick(get_args(Prize))
        spare: Spare = "simple_weapon" if prize == "spellbook" else pick(get_args(Spare))  # never unarmed
        return cls(
            guard=pick(get_args(Guard)),
            spare=spare,
            prize=prize,
            spare_name=None if spare == "mail" else pick(_ideas()[f"{spare}s"]),
            prize_name=pick(_ideas()[f"{prize}s"]),
        )

    def _kit(self, scene: Scene[Hunter]) -> list[Gear]:
        word = scene.game.word
        light = [Gear(name=_("Lantern")), Gear(name=_("Lantern oil"))]
        spare_name = self.spare_name if self.spare == "simple_weapon" else None
        return [
            Gear(
                name=self.prize_name or word(self.prize),
                kind="gear" if self.prize == "spellbook" else self.prize,
            ),
            Gear(name=spare_name or word(self.spare), kind=self.spare),
            *(light if self.guard == "lantern" else [Gear(name=word("shield"), kind="shield")]),
        ]

    def preview(self, scene: Scene[Hunter]) -> Iterable[Line]:
        return [announce("kit.chosen", items=[item.name for item in self._kit(scene)])]

    def run(self, scene: Scene[Hunter]) -> Done:
        sheet = scene.me.sheet.but(items=self._kit(scene))
        for item in scene.me.sheet.items:
            sheet = put_in(sheet, item)
        return _made(scene, sheet)


STEPS: dict[str, type[Step]] = {
    "abilities": RollAbilities,
    "past": RollPast,
    "pack": RollGear,
    "kit": ChooseKit,
}
