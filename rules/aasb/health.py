"""HP, Fatigue and Wounds, changed by hand."""

from typing import Annotated

from pydantic import Field

from rules.aasb.rolls import MOST_FATIGUE
from rules.aasb.sheet import MOST_HP, MOST_XP, Hunter, Wound
from rules.actions import Action, Done, Scene, done
from rules.errors import Refusal
from rules.hints import Choice, Choices
from rules.records import say
from rules.translation import _, gettext_noop
from rules.values import Name, find, without

XP_FOR_HEALING = 500


def wounds(scene: Scene[Hunter]) -> list[Choice]:
    return [Choice(wound.id, wound.name) for wound in scene.me.sheet.wounds]


def healed(sheet: Hunter, wound: Wound) -> Hunter:
    return sheet.but(wounds=without(sheet.wounds, wound.id), xp=min(sheet.xp + XP_FOR_HEALING, MOST_XP))


class ChangeHp(Action):
    label = gettext_noop("Lose or regain HP")
    icon = "heart"
    by: int = Field(title=gettext_noop("Change"), ge=-MOST_HP, le=MOST_HP)

    def run(self, scene: Scene[Hunter]) -> Done:
        me, sheet = scene.me, scene.me.sheet
        if sheet.burdened and self.by < 0:
            raise Refusal(_("A heavy load already holds HP at 0."), "by")
        hp = min(max(sheet.hp + self.by, 0), sheet.max_hp)
        if hp == sheet.hp:
            raise Refusal(_("HP is already {hp} of {most}.").format(hp=hp, most=sheet.max_hp), "by")
        key = "hp.gained" if hp > sheet.hp else "hp.lost"
        return done(
            say(key, who=me, count=abs(hp - sheet.hp), hp=hp, most=sheet.max_hp),
            sheets={me.ref: sheet.but(hp=hp)},
        )


class ChangeFatigue(Action):
    label = gettext_noop("Gain or shed Fatigue")
    help = gettext_noop("Each point lowers all three abilities by 1.")
    icon = "moon"
    by: int = Field(title=gettext_noop("Change"), ge=-MOST_FATIGUE, le=MOST_FATIGUE)

    def run(self, scene: Scene[Hunter]) -> Done:
        me, was = scene.me, scene.me.sheet.fatigue
        fatigue = min(max(was + self.by, 0), MOST_FATIGUE)
        if fatigue == was:
            raise Refusal(_("Fatigue is already {fatigue}.").format(fatigue=was), "by")
        key = "fatigue.gained" if fatigue > was else "fatigue.lost"
        return done(
            say(key, who=me, count=abs(fatigue - was), total=fatigue),
            sheets={me.ref: me.sheet.but(fatigue=fatigue)},
        )


class TakeWound(Action):
    label = gettext_noop("Take a Wound")
    help = gettext_noop("A week of bedrest heals one.")
    icon = "plus"
    name: Name = Field(title=gettext_noop("What is it?"))

    def run(self, scene: Scene[Hunter]) -> Done:
        me = scene.me
        sheet = me.sheet.but(wounds=(*me.sheet.wounds, Wound(name=self.name)))
        return done(say("wound.taken", who=me, name=self.name), sheets={me.ref: sheet})


class HealWound(Action):
    label = gettext_noop("Heal a Wound")
    help = gettext_noop("For a cure other than bedrest. Healing a Wound is worth 500 xp.")
    icon = "check"
    wound: Annotated[str, Choices(wounds)] = Field(title=gettext_noop("Wound"))

    def run(self, scene: Scene[Hunter]) -> Done:
        me = scene.me
        wound = find(me.sheet.wounds, self.wound)
        return done(
            say("wound.healed", who=me, name=wound.name, xp=XP_FOR_HEALING),
            sheets={me.ref: healed(me.sheet, wound)},
        )
