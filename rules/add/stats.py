"""Tests of a stat, with their arithmetic shown, and the mana that they may cost."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rules.actions import Action, Done, Scene, done
from rules.add.rolls import MOST_GEAR, SUCCESSES, StatRoll
from rules.add.sheet import STATS, Gear, Hero, Stat
from rules.errors import Refusal
from rules.hints import Choice, Choices
from rules.records import Line, Term, announce, say, term, thrown
from rules.rolls import Result
from rules.sheets import Character
from rules.translation import _, gettext_noop
from rules.values import Words


def stat_choices(scene: Scene[Hero]) -> list[Choice]:
    sixth = scene.me.sheet.sixth_name
    return [Choice(stat, (stat == "sixth" and sixth) or scene.game.word(stat)) for stat in STATS]


def gear_choices(gear: Iterable[Gear]) -> list[Choice]:
    return [Choice(piece.id, f"{piece.name} ({piece.bonus})") for piece in gear]


def stat_name(who: Character[Hero], stat: Stat) -> str | Term:
    """What the table may call a stat. The name of an NPC's sixth is part of its sheet."""
    return (stat == "sixth" and not who.npc and who.sheet.sixth_name) or term(stat)


def cannot_act(who: Character[Hero]) -> str:
    if not who.sheet.out:
        return ""
    if who.sheet.parts:
        return _("Every part of {name} has fallen.").format(name=who.name)
    return _("{name} is knocked out, and cannot roll until healed.").format(name=who.name)


def working(score: int, gear: Sequence[Gear], result: Result) -> list[Line]:
    """How a test came to its degrees, or why it has none."""
    face = result.dice[0].face
    if result.outcome not in SUCCESSES:
        why = "ten" if face == 10 else "tie" if face == score else "over"
        return [announce(f"failed.{why}", face=face, score=score)]
    critical = result.dice[-1].face if result.outcome == "critical" else 0
    line = announce("sum.margin", score=score, face=face)
    if gear:
        added = result.number - (score - face) - critical
        line = announce("sum.gear", sum=line, added=added, gear=[piece.name for piece in gear])
    if critical:
        line = announce("sum.critical", sum=line, added=critical)
    return [announce("sum.total", sum=line, count=result.number)]


def waivers(scene: Scene[Hero]) -> list[Choice]:
    """A choice rather than a flag, so that forms leave it out where there is no mana."""
    return [Choice("free", _("Not a spell: no cost"))] if scene.me.sheet.uses_mana(scene.options) else []


class MayCast(Action):
    """A roll that costs mana when it uses the sixth stat, under that house rule."""

    mana: Annotated[tuple[str, ...], Choices(waivers)] = Field((), title=gettext_noop("Mana"))

    def costs_mana(self, scene: Scene[Hero], stat: Stat) -> bool:
        return stat == "sixth" and not self.mana and scene.me.sheet.uses_mana(scene.options)

    def pay(self, scene: Scene[Hero], stat: Stat) -> tuple[Hero, list[Line]]:
        if not self.costs_mana(scene, stat):
            return scene.me.sheet, []
        sheet, line = change_mana(scene.me, -1)
        return sheet, [line]


def change_mana(who: Character[Hero], by: int) -> tuple[Hero, Line]:
    sheet = who.sheet
    if sheet.mana + by < 0:
        raise Refusal(_("Not enough mana: {mana} left. A rest refills it.").format(mana=sheet.mana))
    after = sheet.but(mana_spent=max(sheet.full_mana - sheet.mana - by, 0))
    key = "mana.spent" if by < 0 else "mana.regained"
    return after, say(key, who=who, count=abs(after.mana - sheet.mana), left=after.mana, full=after.full_mana)


class Trial(Action):
    stat: Annotated[Stat, Choices(stat_choices)] = Field(title=gettext_noop("Stat"))
    gear: Annotated[tuple[str, ...], Choices(lambda scene: gear_choices(scene.me.sheet.gear))] = Field(
        (), title=gettext_noop("Gear that helps"), max_length=MOST_GEAR
    )
    aim: Words = Field("", title=gettext_noop("What for"))


class RollStat(MayCast, Trial):
    label = gettext_noop("Test a stat")
    help = gettext_noop("Roll a d10 under the stat. Gear makes a success better, but never saves a failure.")
    icon = "dice"
    rolls = True

    @classmethod
    def barred(cls, scene: Scene[Hero]) -> str:
        return cannot_act(scene.me)

    def _gear(self, scene: Scene[Hero]) -> list[Gear]:
        return [piece for piece in scene.me.sheet.gear if piece.id in self.gear] if self.gear else []

    def _roll(self, scene: Scene[Hero], gear: Sequence[Gear] = ()) -> StatRoll:
        return scene.me.sheet.side(self.stat, gear).test(scene.options.tie_succeeds)

    def chance(self, scene: Scene[Hero]) -> Fraction:
        return self._roll(scene).chance_of(*SUCCESSES)

    def preview(self, scene: Scene[Hero]) -> Iterable[Line]:
        return [announce("mana.cost")] if self.pay(scene, self.stat)[1] else []

    def run(self, scene: Scene[Hero]) -> Done:
        me, gear = scene.me, self._gear(scene)
        sheet, paid = self.pay(scene, self.stat)
        result = scene.dice.throw(self._roll(scene, gear))
        name = stat_name(me, self.stat)
        return done(
            announce("tested.for" if self.aim else "tested", who=me, stat=name, aim=self.aim),
            thrown(me, announce("text", text=name), result, working(sheet.score(self.stat), gear, result)),
            *paid,
            sheets={me.ref: sheet},
        )
