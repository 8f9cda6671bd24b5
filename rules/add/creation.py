from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from rules.actions import Done, Scene, done
from rules.add.growth import SixthStat
from rules.add.rolls import SUCCESSES
from rules.add.sheet import STATS, Gear, Hero, Stat
from rules.add.stats import stat_choices, stat_name
from rules.creation import Step
from rules.datafiles import data_beside
from rules.dice import Dice
from rules.errors import Refusal
from rules.hints import Choices, Shown
from rules.records import Line, Throw, announce, thrown
from rules.rolls import Result, Roll
from rules.translation import _, gettext_noop
from rules.values import Name

POINTS = 27
HIGHEST_BOUGHT = 8
Bought = Annotated[int, Field(ge=1, le=HIGHEST_BOUGHT)]


def _ideas() -> dict[str, Any]:
    return data_beside(__file__, "ideas.toml")


def pick_name(dice: Dice) -> str:
    return f"{dice.pick(_ideas()['names'])} {dice.pick(_ideas()['bynames'])}"


def _calling(sheet: Hero) -> dict[str, Any]:
    """The suggestion that this sheet's sixth stat came from, if it did."""
    return next((each for each in _ideas()["callings"] if each["name"] == sheet.sixth_name), {})


def _made(scene: Scene[Hero], sheet: Hero, *entries: Throw | Line) -> Done:
    return done(announce("creation.rolled", who=scene.me), *entries, sheets={scene.me.ref: sheet})


def _derived(sheet: Hero) -> Line:
    return announce("made.derived", health=sheet.full_health, move=sheet.move, initiative=sheet.agility)


class NameSixth(SixthStat, Step):
    label = gettext_noop("Your sixth stat")
    help = gettext_noop(
        "Every hero has five stats in common, and a sixth that is theirs alone. What is yours?"
    )

    @classmethod
    def suggest(cls, scene: Scene[Hero]) -> Self:
        taken = {who.sheet.sixth_name for who in scene.party}
        callings = _ideas()["callings"]
        calling = scene.dice.pick([each for each in callings if each["name"] not in taken] or callings)
        return cls(sixth_name=calling["name"], sixth_scope=calling["scope"], mana_exempt=not calling["magic"])

    def run(self, scene: Scene[Hero]) -> Done:
        return _made(scene, scene.me.sheet.but(**dict(self)))


class StartingStat(Roll):
    why: str

    def roll(self, dice: Dice) -> Result:
        return Result("rolled", dice.roll(10, self.why) - 1)


class ChooseMethod(Step):
    label = gettext_noop("Buy or roll")
    help = gettext_noop(
        "Buying keeps a long campaign fair. Rolling suits a single evening: you may get a 9, or a 0."
    )

    method: Annotated[Literal["buy", "roll"], Shown("method.{}")] = Field("buy", title=gettext_noop("Stats"))

    @classmethod
    def suggest(cls, scene: Scene[Hero]) -> Self:
        return cls()

    def run(self, scene: Scene[Hero]) -> Done:
        return _made(scene, scene.me.sheet.but(rolled=self.method == "roll"))


class RollStats(Step):
    label = gettext_noop("Stats")
    help = gettext_noop("Each stat is a d10 less 1, in order. The dice stand unless they leave no Health.")
    rolls = True

    @classmethod
    def needed(cls, scene: Scene[Hero]) -> bool:
        return scene.me.sheet.rolled

    @classmethod
    def suggest(cls, scene: Scene[Hero]) -> Self:
        return cls()

    @classmethod
    def may_reroll(cls, sheet: Hero) -> bool:
        return not sheet.full_health

    def run(self, scene: Scene[Hero]) -> Done:
        me = scene.me
        results = {stat: scene.dice.throw(StartingStat(why=scene.game.all_words[stat])) for stat in STATS}
        sheet = me.sheet.but(**{stat: result.number for stat, result in results.items()})
        return _made(
            scene,
            sheet,
            *(thrown(me, announce("text", text=stat_name(me, stat)), results[stat]) for stat in STATS),
            announce("made.total", points=sheet.points),
            _derived(sheet) if sheet.full_health else announce("made.no_health"),
        )


class BuyStats(Step):
    label = gettext_noop("Stats")
    help = gettext_noop("Share out 27 points, from 1 to 8 in each. You roll a d10 under a stat to succeed.")

    strength: Bought = Field(
        5, title=gettext_noop("Strength"), description=gettext_noop("Heaving, smashing and hitting hard.")
    )
    resilience: Bought = Field(
        4, title=gettext_noop("Resilience"), description=gettext_noop("Blocking, and most of your Health.")
    )
    agility: Bought = Field(
        4, title=gettext_noop("Agility"), description=gettext_noop("Dodging, aiming and going first.")
    )
    wisdom: Bought = Field(
        4, title=gettext_noop("Wisdom"), description=gettext_noop("Book learning and good sense.")
    )
    social: Bought = Field(4, title=gettext_noop("Social"), description=gettext_noop("Winning people over."))
    sixth: Bought = Field(
        6, title=gettext_noop("Sixth stat"), description=gettext_noop("The one you have just named.")
    )

    @classmethod
    def needed(cls, scene: Scene[Hero]) -> bool:
        return not scene.me.sheet.rolled

    @classmethod
    def suggest(cls, scene: Scene[Hero]) -> Self:
        scores = dict.fromkeys(STATS, 2) | {"resilience": 3, "sixth": 6}
        scores[_calling(scene.me.sheet).get("stat", "strength")] = 6
        if max(scores["strength"], scores["agility"]) < 5:  # every hero carries a weapon
            arm: list[Stat] = ["strength", "agility"]
            scores[scene.dice.pick(arm)] = 5
        while sum(scores.values()) < POINTS:
            scores[scene.dice.pick([stat for stat in STATS if scores[stat] < HIGHEST_BOUGHT])] += 1
        return cls.checked(scores)

    def preview(self, scene: Scene[Hero]) -> Iterable[Line]:
        sheet = scene.me.sheet.but(**dict(self))
        left = POINTS - sheet.points
        key = "points.left" if left > 0 else "points.over" if left else "points.spent"
        yield announce(key, points=sheet.points, count=abs(left))
        yield _derived(sheet)
        chances = [
            announce(
                "made.chance",
                stat=stat_name(scene.me, stat),
                chance=sheet.side(stat).test(scene.options.tie_succeeds).chance_of(*SUCCESSES),
            )
            for stat in STATS
        ]
        yield announce("made.chances", chances=chances)

    def run(self, scene: Scene[Hero]) -> Done:
        sheet = scene.me.sheet.but(**dict(self))
        if sheet.points > POINTS:
            raise Refusal(_("These stats cost {points} points, and you have 27.").format(points=sheet.points))
        left = POINTS - sheet.points
        return _made(
            scene, sheet, *([announce("points.left", points=sheet.points, count=left)] if left else [])
        )


class ChooseGear(Step):
    label = gettext_noop("Gear")
    help = gettext_noop(
        "You start with a weapon and some armour. One is fine work and adds 1d6; the other is plain."
    )

    weapon: Name = Field(title=gettext_noop("Weapon"))
    stat: Annotated[Stat, Choices(stat_choices)] = Field("strength", title=gettext_noop("It attacks with"))
    armour: Name = Field(title=gettext_noop("Armour or shield"))
    guards: Annotated[Literal["armour", "shield", "dodge"], Shown("guards.{}")] = Field(
        "armour", title=gettext_noop("It is")
    )
    finer: Literal["weapon", "armour"] = Field("weapon", title=gettext_noop("The tier 2 piece, adding 1d6"))
    plain: Literal["+1", "+2", "+3"] = Field(
        "+2",
        title=gettext_noop("The tier 1 piece adds"),
        description=gettext_noop("Most everyday gear is +1 or +2."),
    )

    @classmethod
    def suggest(cls, scene: Scene[Hero]) -> Self:
        sheet, pick = scene.me.sheet, scene.dice.pick
        stat: Stat = "agility" if sheet.agility > sheet.strength else "strength"
        guards = "dodge" if sheet.agility > sheet.resilience else pick(["armour", "shield"])
        finer = pick(["weapon", "armour"])
        weapons, armours = _ideas()["weapons"][stat], _ideas()["armours"][guards]
        return cls.checked(
            {
                "weapon": pick(weapons["fine" if finer == "weapon" else "plain"]),
                "armour": pick(armours["fine" if finer == "armour" else "plain"]),
                "stat": stat,
                "guards": guards,
                "finer": finer,
            }
        )

    def _sheet(self, sheet: Hero) -> Hero:
        fine = self.finer == "weapon"
        weapon = Gear(name=self.weapon, kind="weapon", stat=self.stat, bonus="1d6" if fine else self.plain)
        armour = Gear(
            name=self.armour,
            kind="other" if self.guards == "dodge" else self.guards,
            dodging=self.guards == "dodge",
            bonus=self.plain if fine else "1d6",
        )
        return sheet.but(items=(weapon, armour), defence="dodge" if armour.dodging else "block")

    def preview(self, scene: Scene[Hero]) -> Iterable[Line]:
        for piece in self._sheet(scene.me.sheet).items:
            yield announce("made.gear", item=piece.name, tier=piece.tier, bonus=piece.bonus)

    def run(self, scene: Scene[Hero]) -> Done:
        return _made(scene, self._sheet(scene.me.sheet))


STEPS: dict[str, type[Step]] = {
    "sixth": NameSixth,
    "method": ChooseMethod,
    "roll": RollStats,
    "stats": BuyStats,
    "gear": ChooseGear,
}
