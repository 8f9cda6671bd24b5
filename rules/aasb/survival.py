"""Game time, and what it does to those who go without food, water or sleep."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.aasb.rolls import MOST_FATIGUE
from rules.aasb.sheet import DAY, HOUR, LONGEST, NEEDS, Hunter, Need, World
from rules.actions import Action, Done, Scene, done
from rules.errors import Refusal
from rules.hints import Choice, Choices, Each, Hidden, Shown
from rules.inventory import take_out
from rules.performing import with_effects
from rules.records import Line, announce, say, term
from rules.sheets import Character
from rules.translation import _, gettext_noop
from rules.values import Value

Span = Literal["ten_minutes", "four_hours", "a_day", "a_week"]
SPANS: Mapping[Span, int] = {"ten_minutes": 10, "four_hours": 4 * HOUR, "a_day": DAY, "a_week": 7 * DAY}
FATIGUE_EVERY = 4 * HOUR


def company(scene: Scene[Hunter]) -> tuple[Character[Hunter], ...]:
    """Player characters, and NPCs too, since hirelings eat and rest with them."""
    return scene.cast


def duration(minutes: int) -> tuple[Line, ...]:
    hours, minutes = divmod(minutes, HOUR)
    # Up to two days reads better in hours, since the rule counts in them.
    days, hours = divmod(hours, 24) if hours >= 48 else (0, hours)
    parts = {"time.days": days, "time.hours": hours, "time.minutes": minutes}
    lines = tuple(announce(key, count=count) for key, count in parts.items() if count)
    return lines or (announce("time.hours", count=0),)


def _fatigue_by(minutes_without: int) -> int:
    return max(minutes_without - DAY, 0) // FATIGUE_EVERY


def going_without(sheet: Hunter, needs: Iterable[Need]) -> Hunter:
    """One clock serves every cause, so it stops only when the last of them ends."""
    lacking = tuple(sorted(set(needs), key=NEEDS.index))
    return sheet.but(lacking=lacking, minutes_without=sheet.minutes_without if lacking else 0)


def supplied(sheet: Hunter, *needs: Need) -> Hunter:
    return going_without(sheet, (need for need in sheet.lacking if need not in needs))


def fed(sheet: Hunter) -> Hunter:
    ration = next(item for item in sheet.items if item.edible)
    return supplied(take_out(sheet, ration.id, 1)[0], "food")


def after(sheet: Hunter, minutes: int) -> Hunter:
    if not sheet.lacking:
        return sheet
    total = min(sheet.minutes_without + minutes, LONGEST)
    gained = _fatigue_by(total) - _fatigue_by(sheet.minutes_without)
    return sheet.but(minutes_without=total, fatigue=min(sheet.fatigue + gained, MOST_FATIGUE))


def hardship(who: Character[Hunter], sheet: Hunter) -> Iterable[Line]:
    """What going without has done to someone whose sheet has become `sheet`."""
    was = who.sheet
    if met := [term(need) for need in was.lacking if need not in sheet.lacking]:
        yield say("need.met", who=who, needs=met)
    if sheet.lacking and (sheet.lacking, sheet.minutes_without) != (was.lacking, was.minutes_without):
        key = "need.lacking" if sheet.minutes_without else "need.begun"
        yield say(key, who=who, needs=list(map(term, sheet.lacking)), time=duration(sheet.minutes_without))
    if sheet.fatigue > was.fatigue:
        yield say("fatigue.gained", who=who, count=sheet.fatigue - was.fatigue, total=sheet.fatigue)


def advanced(world: World, minutes: int) -> tuple[World, Line]:
    later = world.but(minutes=world.minutes + minutes)
    return later, announce("time.now", day=later.day, time=later.time)


class TellsAhead(Action):
    """An action with no dice, whose form shows what it will do."""

    def preview(self, scene: Scene[Hunter]) -> Iterable[Line]:
        entries = with_effects(self.run(scene), scene).record.entries
        return [entry for entry in entries if isinstance(entry, Line)]


class Lack(Value):
    lacking: Annotated[tuple[Need, ...], Shown("{}.lacking")] = Field(
        (), title=gettext_noop("They have"), max_length=len(NEEDS)
    )


class Traveller(Lack):
    who: str


class PassTime(TellsAhead):
    label = gettext_noop("Pass time")
    help = gettext_noop("Mark only who goes without. Everyone else is assumed to eat, drink and sleep.")
    icon = "clock"
    narrators_only = True

    span: Span = Field("four_hours", title=gettext_noop("How long"))
    times: int = Field(1, title=gettext_noop("Times"), ge=1, le=99)
    party: Annotated[tuple[Traveller, ...], Each(company)] = Field(
        (), title=gettext_noop("Who goes without"), max_length=100
    )
    # The form lists everyone, so unticking someone supplies them. The clock's own buttons list nobody.
    others: Annotated[Literal["as_before", "supplied"], Hidden] = "as_before"

    @classmethod
    def initial(cls, scene: Scene[Hunter], given: Mapping[str, Any]) -> Mapping[str, Any]:
        rows = [
            {"who": each.ref, "lacking": list(each.sheet.lacking)}
            for each in scene.cast
            if each.sheet.lacking
        ]
        return {"party": rows, "others": "supplied", **given}

    def run(self, scene: Scene[Hunter]) -> Done:
        minutes = SPANS[self.span] * self.times
        world, now = advanced(scene.world, minutes)
        marked = {row.who: row.lacking for row in self.party}
        sheets, lines = {}, [now]
        for each in scene.cast:
            lacking = marked.get(each.ref, each.sheet.lacking if self.others == "as_before" else ())
            sheet = after(going_without(each.sheet, lacking), minutes)
            if sheet != each.sheet:
                sheets[each.ref] = sheet
                lines += hardship(each, sheet)
        return done(announce("time.passed", time=duration(minutes)), *lines, sheets=sheets, world=world)


class SetClock(Action):
    label = gettext_noop("Set the clock")
    help = gettext_noop("This changes only the day and time. Nobody gets hungrier.")
    icon = "clock"
    narrators_only = True

    day: int = Field(1, title=gettext_noop("Day"), ge=1, le=99_999)
    hour: int = Field(8, title=gettext_noop("Hour"), ge=0, le=23)
    minute: int = Field(0, title=gettext_noop("Minute"), ge=0, le=59)

    @classmethod
    def initial(cls, scene: Scene[Hunter], given: Mapping[str, Any]) -> Mapping[str, Any]:
        hour, minute = divmod(scene.world.minutes % DAY, HOUR)
        return {"day": scene.world.day, "hour": hour, "minute": minute, **given}

    def run(self, scene: Scene[Hunter]) -> Done:
        world, now = advanced(World(minutes=0), (self.day - 1) * DAY + self.hour * HOUR + self.minute)
        return done(now, world=world)


class GoWithout(Lack, Action):
    label = gettext_noop("Go without")
    help = gettext_noop("After 24 hours they are Deprived, and Fatigue follows every 4 hours.")
    icon = "clock"
    narrators_only = True

    @classmethod
    def initial(cls, scene: Scene[Hunter], given: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"lacking": list(scene.me.sheet.lacking), **given}

    def run(self, scene: Scene[Hunter]) -> Done:
        me = scene.me
        sheet = going_without(me.sheet, self.lacking)
        if sheet.lacking == me.sheet.lacking:
            raise Refusal(_("That is how things already stand."))
        return done(*hardship(me, sheet), sheets={me.ref: sheet})


def remedies(scene: Scene[Hunter]) -> list[Choice]:
    sheet = scene.me.sheet
    ways = ["ration"] if "food" in sheet.lacking and sheet.rations else []
    return [Choice(way, scene.game.word(f"{way}.found")) for way in (*ways, *sheet.lacking)]


class MeetNeed(Action):
    label = gettext_noop("Eat, drink or sleep")
    help = gettext_noop("This ends the cause. Any Fatigue stays until a long rest.")
    icon = "check"

    remedy: Annotated[str, Choices(remedies)] = Field(title=gettext_noop("What you do"))

    def run(self, scene: Scene[Hunter]) -> Done:
        me = scene.me
        if self.remedy == "ration":
            sheet = fed(me.sheet)
            return done(say("need.fed", who=me, count=sheet.rations), sheets={me.ref: sheet})
        sheet = going_without(me.sheet, (need for need in me.sheet.lacking if need != self.remedy))
        return done(*hardship(me, sheet), sheets={me.ref: sheet})
