"""The three rests, for the whole party or for one character."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.aasb.health import XP_FOR_HEALING, healed, wounds
from rules.aasb.sheet import DAY, HOUR, NEEDS, Hunter, Need
from rules.aasb.survival import TellsAhead, advanced, after, company, duration, fed, hardship, supplied
from rules.actions import Done, Scene, done
from rules.hints import Choices, Each
from rules.records import Line, announce, say, term
from rules.sheets import Character
from rules.translation import gettext_noop
from rules.values import Value, find

Kind = Literal["short_rest", "long_rest", "bedrest"]
PROVIDES: dict[Kind, tuple[Need, ...]] = {"short_rest": (), "long_rest": ("sleep",), "bedrest": NEEDS}

Eat = Annotated[bool, Field(title=gettext_noop("Eat a ration if it would help"))]
ToHeal = Annotated[
    str,
    Field(title=gettext_noop("Wound to heal"), description=gettext_noop("The oldest, unless you choose")),
    Choices(wounds),
]


def rested(sheet: Hunter, kind: Kind, minutes: int, eat: bool = True, wound: str = "") -> Hunter:
    """A rest can end the cause of deprivation, but gives nothing to anyone Deprived at its start or end."""
    start = sheet
    sheet = supplied(sheet, *PROVIDES[kind])
    eat = eat and kind != "bedrest" and sheet.rations > 0
    if ate := eat and "food" in sheet.lacking:
        sheet = fed(sheet)
    sheet = after(sheet, minutes)
    if start.deprived or sheet.deprived:
        return sheet
    if eat and not ate and sheet.hp < sheet.max_hp:
        sheet = fed(sheet)
    if eat or kind == "bedrest":
        sheet = sheet.but(hp=sheet.max_hp)
    if kind != "short_rest":
        sheet = sheet.but(fatigue=0)
    if kind == "bedrest":
        sheet = sheet.but(strength_lost=0)
        if sheet.wounds:
            sheet = healed(sheet, find(sheet.wounds, wound) if wound else sheet.wounds[0])
    return sheet


def _gains(was: Hunter, now: Hunter) -> Iterable[Line]:
    if now.rations < was.rations:
        yield announce("rest.ate", count=now.rations)
    if now.hp > was.hp:
        yield announce("rest.hp_held" if now.burdened else "rest.hp", count=now.hp - was.hp)
    if now.fatigue < was.fatigue:
        yield announce("rest.fatigue", count=was.fatigue - now.fatigue)
    if now.strength_lost < was.strength_lost:
        yield announce("rest.strength", count=was.strength_lost)
    for wound in was.wounds:
        if wound not in now.wounds:
            yield announce("rest.wound", name=wound.name, xp=XP_FOR_HEALING)
    if was.deprived or now.deprived:
        yield announce("rest.deprived")
    elif now.hp < now.max_hp:
        yield announce("rest.fasted" if now.rations else "rest.no_ration")


def _account(who: Character[Hunter], sheet: Hunter) -> list[Line]:
    gains = list(_gains(who.sheet, sheet)) or [announce("rest.nothing")]
    return [say("rest.gains", who=who, gains=gains), *hardship(who, sheet)]


class Resting(Value):
    who: str


class Patient(Resting):
    wound: ToHeal = ""


class PartyRest(TellsAhead):
    icon = "moon"
    narrators_only = True
    kind: ClassVar[Kind]

    def rest(self, scene: Scene[Hunter], rows: Iterable[Resting], minutes: int, eat: bool = False) -> Done:
        choices = {row.who: row.model_dump(exclude={"who"}) for row in rows}
        world, now = advanced(scene.world, minutes)
        sheets, lines = {}, []
        for each in scene.cast:
            if each.ref in choices:
                sheet = rested(each.sheet, self.kind, minutes, eat, **choices[each.ref])
                lines += _account(each, sheet)
            else:
                sheet = after(each.sheet, minutes)
                lines += hardship(each, sheet)
            if sheet != each.sheet:
                sheets[each.ref] = sheet
        title = announce("rest.party", rest=term(self.kind), time=duration(minutes))
        return done(title, *lines, now, sheets=sheets, world=world)


Resters = Annotated[
    tuple[Resting, ...],
    Field(title=gettext_noop("Who rests"), min_length=1, max_length=100),
    Each(company, ticked=True),
]


class ShortRest(PartyRest):
    label = gettext_noop("Short rest")
    help = gettext_noop("Ten minutes, in which danger may find them. A ration brings back all HP.")
    kind = "short_rest"
    party: Resters
    eat: Eat = True

    def run(self, scene: Scene[Hunter]) -> Done:
        return self.rest(scene, self.party, 10, self.eat)


class LongRest(PartyRest):
    label = gettext_noop("Long rest")
    help = gettext_noop("Sleep in town or a safe camp. Fatigue goes, and a ration brings back all HP.")
    kind = "long_rest"
    hours: int = Field(8, title=gettext_noop("Hours"), ge=4, le=8)
    party: Resters
    eat: Eat = True

    def run(self, scene: Scene[Hunter]) -> Done:
        return self.rest(scene, self.party, self.hours * HOUR, self.eat)


class Bedrest(PartyRest):
    label = gettext_noop("Bedrest")
    help = gettext_noop("A week with bed and board. HP returns, Fatigue goes and one Wound heals.")
    kind = "bedrest"
    party: Annotated[tuple[Patient, ...], Each(company, ticked=True)] = Field(
        title=gettext_noop("Who rests"), min_length=1, max_length=100
    )

    def run(self, scene: Scene[Hunter]) -> Done:
        return self.rest(scene, self.party, 7 * DAY)


class RestAlone(TellsAhead):
    label = gettext_noop("Rest")
    help = gettext_noop("Just for you, with the Referee’s nod. The party’s clock does not move.")
    icon = "moon"

    kind: Kind = Field("short_rest", title=gettext_noop("Kind of rest"))
    eat: Eat = True
    wound: ToHeal = ""

    def run(self, scene: Scene[Hunter]) -> Done:
        me = scene.me
        sheet = rested(me.sheet, self.kind, 0, self.eat, self.wound)
        title = announce("rest.alone", who=me, rest=term(self.kind))
        return done(title, *_account(me, sheet), sheets={me.ref: sheet})
