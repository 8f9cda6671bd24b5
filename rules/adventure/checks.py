"""Basic checks, initiative and the unarmed attack."""

from collections.abc import Mapping
from fractions import Fraction
from math import prod
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.actions import Action, Done, Scene, done, first_foe, others
from rules.adventure.rolls import CheckRoll, Rating, UnarmedRoll
from rules.adventure.sheet import MOST_DAMAGE, Adventurer
from rules.adventure.turns import acted
from rules.game import Initiative
from rules.hints import Choice, Choices
from rules.records import Line, announce, say, thrown
from rules.rolls import Result
from rules.sheets import Character
from rules.translation import gettext_noop
from rules.values import find

Other = Annotated[str, Choices(others)]


def ratings(scene: Scene[Adventurer]) -> list[Choice]:
    return [Choice(attribute.id, attribute.name) for attribute in scene.me.sheet.ratings]


def _plus(face: int, rating: int) -> str:
    return f"{face} {'−' if rating < 0 else '+'} {abs(rating)}"


def sums(check: CheckRoll, result: Result) -> Line:
    """Both totals of a check, worked out."""
    own, other = (die.face for die in result.dice[:2])
    return announce(
        "check.sums",
        own=own + check.attribute,
        own_sum=_plus(own, check.attribute),
        other=other + check.opposition,
        other_sum=_plus(other, check.opposition),
    )


def chance_against(
    scene: Scene[Adventurer], rivals: list[Character[Adventurer]], *checks: CheckRoll
) -> Fraction | None:
    """The chance of passing every check, unless that would tell a player an NPC's numbers."""
    if not scene.narrating and any(rival.npc for rival in rivals):
        return None
    return prod((check.chance_of("success") for check in checks), start=Fraction(1))


def _chosen(scene: Scene[Adventurer], ref: str) -> list[Character[Adventurer]]:
    return [scene.character(ref)] if ref else []


class Check(Action):
    label = gettext_noop("Check")
    help = gettext_noop("Your d10 and attribute against a d10 and the opposition. A tie succeeds.")
    icon = "dice"
    rolls = True

    attribute: Annotated[str, Choices(ratings)] = Field("adventure", title=gettext_noop("Attribute"))
    opposition: Rating = Field(1, title=gettext_noop("Difficulty"))
    rival: Other = Field(
        "", title=gettext_noop("Or against"), description=gettext_noop("Their rating replaces the difficulty")
    )
    their: Literal["adventure", "armor"] = Field("adventure", title=gettext_noop("Using their"))

    def _check(self, scene: Scene[Adventurer]) -> CheckRoll:
        opposition = getattr(scene.character(self.rival).sheet, self.their) if self.rival else self.opposition
        return CheckRoll(attribute=find(scene.me.sheet.ratings, self.attribute).rating, opposition=opposition)

    def chance(self, scene: Scene[Adventurer]) -> Fraction | None:
        return chance_against(scene, _chosen(scene, self.rival), self._check(scene))

    def run(self, scene: Scene[Adventurer]) -> Done:
        me, check, rivals = scene.me, self._check(scene), _chosen(scene, self.rival)
        result = scene.dice.throw(check)
        label = announce("check.label", attribute=find(me.sheet.ratings, self.attribute).name)
        title = (
            announce("check.against", who=me, other=rivals[0]) if rivals else announce("check.made", who=me)
        )
        return done(title, thrown(me, label, result, [sums(check, result)], rivals))


def initiative(scene: Scene[Adventurer], _first: bool = False) -> Initiative:
    me, dice = scene.me, scene.dice
    total = dice.roll(10, gettext_noop("Initiative")) + me.sheet.adventure
    throw = thrown(me, "initiative", Result("rolled", total, (dice.rolled[-1],)))
    return Initiative(throw, (total, me.sheet.adventure, int(me.in_party)))


class RollInitiative(Action):
    label = gettext_noop("Initiative")
    help = gettext_noop("A d10 plus Adventure. The highest goes first.")
    icon = "flag"
    rolls = True

    def run(self, scene: Scene[Adventurer]) -> Done:
        return done(announce("initiative.rolled", who=scene.me), initiative(scene).throw)


class Unarmed(Action):
    label = gettext_noop("Unarmed attack")
    help = gettext_noop("An action, against someone adjacent: Adventure against Armor, for d3 damage.")
    icon = "sword"
    rolls = True

    target: Other = Field("", title=gettext_noop("Target"))
    armor: Rating = Field(0, title=gettext_noop("Their Armor, if they are not listed"))

    @classmethod
    def initial(cls, scene: Scene[Adventurer], given: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"target": first_foe(scene), **given}

    def _roll(self, scene: Scene[Adventurer]) -> UnarmedRoll:
        armor = scene.character(self.target).sheet.armor if self.target else self.armor
        return UnarmedRoll(adventure=scene.me.sheet.adventure, armor=armor)

    def chance(self, scene: Scene[Adventurer]) -> Fraction | None:
        return chance_against(scene, _chosen(scene, self.target), self._roll(scene).check)

    def run(self, scene: Scene[Adventurer]) -> Done:
        me, roll, targets = scene.me, self._roll(scene), _chosen(scene, self.target)
        result = scene.dice.throw(roll)
        sheet, ended = acted(me, "action")
        sheets, lines = {me.ref: sheet}, []
        if result.number:
            lines.append(announce("unarmed.dealt", count=result.number))
            for target in targets:
                total = min(target.sheet.damage + result.number, MOST_DAMAGE)
                sheets[target.ref] = target.sheet.but(damage=total)
                lines.append(say("damage.total", who=target, total=total))
        title = (
            announce("unarmed.at", who=me, other=targets[0]) if targets else announce("unarmed.made", who=me)
        )
        throw = thrown(me, "unarmed", result, [sums(roll.check, result)], targets)
        return done(title, throw, *lines, *ended, sheets=sheets)
