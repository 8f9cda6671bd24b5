"""XP, levels and new backgrounds."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from rules.aasb.sheet import MOST_XP, Background, Hunter
from rules.aasb.survival import TellsAhead, company
from rules.actions import Action, Done, Scene, done
from rules.errors import Refusal
from rules.hints import Each
from rules.inventory import add_coins
from rules.records import Line, announce, say
from rules.sheets import Character
from rules.translation import _, gettext_noop
from rules.values import Name, Value, Words

Xp = Annotated[int, Field(ge=0, le=1_000_000)]


def _with_xp(who: Character[Hunter], amount: int) -> tuple[Hunter, Line]:
    sheet = who.sheet.but(xp=who.sheet.xp + amount)
    return sheet, say("xp.gained" if amount > 0 else "xp.lost", who=who, count=abs(amount), total=sheet.xp)


class ChangeXp(Action):
    label = gettext_noop("Gain XP")
    icon = "sparkle"
    by: int = Field(title=gettext_noop("How much"), ge=-MOST_XP, le=MOST_XP)

    def run(self, scene: Scene[Hunter]) -> Done:
        if not self.by:
            raise Refusal(_("Say how much XP."), "by")
        sheet, line = _with_xp(scene.me, self.by)
        return done(line, sheets={scene.me.ref: sheet})


class Earner(Value):
    who: str
    extra: Xp = Field(0, title=gettext_noop("Extra XP"))


class AwardXp(TellsAhead):
    label = gettext_noop("Award XP")
    icon = "sparkle"
    narrators_only = True

    xp: Xp = Field(title=gettext_noop("XP each"))
    reason: Words = Field("", title=gettext_noop("What for"))
    party: Annotated[tuple[Earner, ...], Each(company, ticked=True)] = Field(
        title=gettext_noop("Who earns it"), min_length=1, max_length=100
    )

    def run(self, scene: Scene[Hunter]) -> Done:
        earned = {
            row.who: _with_xp(scene.character(row.who), amount)
            for row in self.party
            if (amount := self.xp + row.extra)
        }
        if not earned:
            raise Refusal(_("Say who earns XP, and how much."), "xp")
        return done(
            announce("xp.awarded_for" if self.reason else "xp.awarded", reason=self.reason),
            *(line for _sheet, line in earned.values()),
            sheets={ref: sheet for ref, (sheet, _line) in earned.items()},
        )


class GainLevel(Action):
    label = gettext_noop("Gain a level")
    help = gettext_noop("The Referee says when. Each level makes room for one more background.")
    icon = "sparkle"
    extra_hp: int = Field(0, title=gettext_noop("Extra HP, if the Referee grants any"), ge=0, le=20)

    def run(self, scene: Scene[Hunter]) -> Done:
        me, was = scene.me, scene.me.sheet
        sheet = was.but(level=was.level + 1, max_hp=was.max_hp + self.extra_hp, hp=was.hp + self.extra_hp)
        extra = [say("level.hp", who=me, most=sheet.max_hp)] if self.extra_hp else []
        return done(say("level.gained", who=me, level=sheet.level), *extra, sheets={me.ref: sheet})


class LearnBackground(Action):
    label = gettext_noop("Learn a background")
    help = gettext_noop("It takes a mentor, some weeks, and gold by the hundred for each of them.")
    icon = "book"

    name: Name = Field(title=gettext_noop("Background"))
    mentor: Name = Field(title=gettext_noop("Mentor"))
    weeks: int = Field(2, title=gettext_noop("Weeks"), ge=1, le=999)
    fee: int = Field(100, title=gettext_noop("Gold a week"), ge=0, le=100_000)
    pay: bool = Field(True, title=gettext_noop("Pay from my purse"))

    @classmethod
    def barred(cls, scene: Scene[Hunter]) -> str:
        if scene.me.sheet.backgrounds_open:
            return ""
        return _("One new background a level: gain a level before learning another.")

    @property
    def cost(self) -> int:
        return self.weeks * self.fee

    def preview(self, scene: Scene[Hunter]) -> Iterable[Line]:
        yield say("background.cost", who=scene.me, cost=self.cost, coins=scene.me.sheet.coins)

    def run(self, scene: Scene[Hunter]) -> Done:
        me = scene.me
        if any(known.name.casefold() == self.name.casefold() for known in me.sheet.backgrounds):
            raise Refusal(_("{name} is already one of your backgrounds.").format(name=self.name), "name")
        learned = Background(name=self.name, mentor=self.mentor, weeks=self.weeks, cost=self.cost)
        sheet = add_coins(me.sheet, -self.cost * self.pay).but(backgrounds=(*me.sheet.backgrounds, learned))
        return done(
            say("background.learned", who=me, name=self.name),
            say("background.training", about=[me], mentor=self.mentor, count=self.weeks, cost=self.cost),
            sheets={me.ref: sheet},
        )
