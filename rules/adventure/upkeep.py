"""The numbers that our page of the rules leaves to the table: damage, threads and growth."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from rules.actions import Action, Done, Scene, done
from rules.adventure.checks import ratings
from rules.adventure.rolls import Rating
from rules.adventure.sheet import MOST_DAMAGE, MOST_THREADS, Adventurer, Attribute
from rules.errors import Refusal
from rules.hints import Choice, Choices, Each
from rules.records import Line, announce, say
from rules.sheets import Character
from rules.translation import _, gettext_noop
from rules.values import Name, Value, find, replaced, without


def _counted(
    who: Character[Adventurer], sheet: Adventurer, name: str, by: int
) -> tuple[Adventurer, list[Line]]:
    """Move `damage` or `threads`, stopping at 0."""
    was = getattr(sheet, name)
    total = max(was + by, 0)
    key = f"{name}.up" if total > was else f"{name}.down"
    lines = [say(key, who=who, count=abs(total - was), total=total)] if total != was else []
    return sheet.but(**{name: total}), lines


def _stepped(me: Character[Adventurer], name: str, by: int) -> Done:
    sheet, lines = _counted(me, me.sheet, name, by)
    if not lines:
        raise Refusal(_("That would leave it at {total}.").format(total=getattr(sheet, name)), "by")
    return done(lines[0], sheets={me.ref: sheet})


class ChangeDamage(Action):
    label = gettext_noop("Take or heal damage")
    icon = "heart"
    by: int = Field(title=gettext_noop("Change"), ge=-MOST_DAMAGE, le=MOST_DAMAGE)

    def run(self, scene: Scene[Adventurer]) -> Done:
        return _stepped(scene.me, "damage", self.by)


class ChangeThreads(Action):
    label = gettext_noop("Gain or lose threads")
    icon = "sparkle"
    by: int = Field(title=gettext_noop("Change"), ge=-MOST_THREADS, le=MOST_THREADS)

    def run(self, scene: Scene[Adventurer]) -> Done:
        return _stepped(scene.me, "threads", self.by)


class Member(Value):
    who: str


class Replenish(Action):
    label = gettext_noop("Threads and healing")
    help = gettext_noop("Our page has no rules for rest or rewards, so give what the story has earned.")
    icon = "moon"
    narrators_only = True

    threads: int = Field(title=gettext_noop("Threads each"), ge=0, le=MOST_THREADS)
    heal: bool = Field(False, title=gettext_noop("Heal all damage"))
    party: Annotated[tuple[Member, ...], Each(lambda scene: scene.cast, ticked=True)] = Field(
        title=gettext_noop("For whom"), min_length=1
    )

    def preview(self, scene: Scene[Adventurer]) -> Iterable[Line]:
        return self.rehearsal(scene)

    def run(self, scene: Scene[Adventurer]) -> Done:
        sheets, lines = {}, []
        for who in scene.in_play(row.who for row in self.party):
            sheet, gained = _counted(who, who.sheet, "threads", self.threads)
            sheets[who.ref], healed = _counted(who, sheet, "damage", -sheet.damage * self.heal)
            lines += gained + healed
        if not lines:
            raise Refusal(_("That would change nothing for anyone."), "threads")
        return done(announce("replenished"), *lines, sheets=sheets)


class Improve(Action):
    label = gettext_noop("Raise or lower an attribute")
    icon = "arrow-up"
    attribute: Annotated[str, Choices(ratings)] = Field("adventure", title=gettext_noop("Attribute"))
    by: int = Field(1, title=gettext_noop("Change"), ge=-10, le=10)

    def run(self, scene: Scene[Adventurer]) -> Done:
        if not self.by:
            raise Refusal(_("Say how much it changes by."), "by")
        me = scene.me
        was = find(me.sheet.ratings, self.attribute)
        now = was.but(rating=was.rating + self.by)
        if was in me.sheet.attributes:
            sheet = me.sheet.but(attributes=replaced(me.sheet.attributes, now))
        else:
            sheet = me.sheet.but(**{now.id: now.rating})
        key = "attribute.raised" if self.by > 0 else "attribute.lowered"
        return done(say(key, who=me, name=now.name, rating=now.rating), sheets={me.ref: sheet})


def with_attribute(sheet: Adventurer, name: str, rating: int) -> Adventurer:
    if any(known.name.casefold() == name.casefold() for known in sheet.ratings):
        raise Refusal(_("There is already an attribute called {name}.").format(name=name), "name")
    return sheet.but(attributes=(*sheet.attributes, Attribute(name=name, rating=rating)))


class AddAttribute(Action):
    label = gettext_noop("Add an attribute")
    help = gettext_noop("Any attribute you name can make checks.")
    icon = "plus"
    name: Name = Field(title=gettext_noop("Name"))
    rating: Rating = Field(1, title=gettext_noop("Rating"))

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        return done(
            say("attribute.added", who=me, name=self.name, rating=self.rating),
            sheets={me.ref: with_attribute(me.sheet, self.name, self.rating)},
        )


def further(scene: Scene[Adventurer]) -> list[Choice]:
    return [Choice(attribute.id, attribute.name) for attribute in scene.me.sheet.attributes]


class DropAttribute(Action):
    label = gettext_noop("Remove an attribute")
    icon = "bin"
    attribute: Annotated[str, Choices(further)] = Field(title=gettext_noop("Attribute"))

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        gone = find(me.sheet.attributes, self.attribute)
        sheet = me.sheet.but(attributes=without(me.sheet.attributes, gone.id))
        return done(say("attribute.dropped", who=me, name=gone.name), sheets={me.ref: sheet})
