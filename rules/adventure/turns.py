"""What a turn has used, and the markers that last until the next action."""

from typing import Literal

from pydantic import Field

from rules.actions import Action, Done, Scene, done
from rules.adventure.sheet import MOST_THREADS, MOST_USED, Adventurer, Misdirection, Pace
from rules.errors import Refusal
from rules.records import Line, Who, announce, say, term
from rules.sheets import Character
from rules.translation import _, gettext_noop


def told(key: str, who: Character[Adventurer], ruse: Misdirection) -> Line:
    watcher = Who(who=ruse.watcher) if ruse.watcher else term("a_watcher")
    scapegoat = Who(who=ruse.scapegoat) if ruse.scapegoat else term("a_bystander")
    return say(key, who=who, watcher=watcher, scapegoat=scapegoat)


def acted(who: Character[Adventurer], pace: Pace) -> tuple[Adventurer, list[Line]]:
    """Note an action on the sheet. It ends any hiding, and is the one that a Misdirect disguises."""
    sheet, lines = who.sheet, []
    if sheet.misdirection:
        lines.append(told("misdirect.used", who, sheet.misdirection))
    if sheet.hiding:
        lines.append(say("hiding.ended", who=who))
    return sheet.but(used=(*sheet.used, pace)[-MOST_USED:], hiding=None, misdirection=None), lines


def refreshed(sheet: Adventurer) -> Adventurer:
    """The sheet at the start of a turn."""
    lapsed = sheet.misdirection and sheet.misdirection.in_danger
    return sheet.but(used=(), extra_actions=0, misdirection=None if lapsed else sheet.misdirection)


class UseAction(Action):
    label = gettext_noop("Do something else")
    help = gettext_noop("Note an action that this sheet has no button for.")
    icon = "hand"
    pace: Pace = Field("action", title=gettext_noop("It takes"))

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        sheet, lines = acted(me, self.pace)
        return done(announce(f"used.{self.pace}", who=me), *lines, sheets={me.ref: sheet})


class Unravel(Action):
    label = gettext_noop("Unravel")
    help = gettext_noop("A fast action. Destroy a thread, and you get one more action this round.")
    icon = "sparkle"

    @classmethod
    def barred(cls, scene: Scene[Adventurer]) -> str:
        return "" if scene.me.sheet.threads else _("You have no threads to unravel.")

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        sheet, lines = acted(me, "fast")
        sheet = sheet.but(threads=sheet.threads - 1, extra_actions=min(sheet.extra_actions + 1, MOST_THREADS))
        left = say("threads.left", who=me, count=sheet.threads)
        return done(announce("unravelled", who=me), left, *lines, sheets={me.ref: sheet})


class NewTurn(Action):
    label = gettext_noop("New turn")
    icon = "refresh"

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        return done(announce("turn.new", who=me), sheets={me.ref: refreshed(me.sheet)})


class NewRound(Action):
    label = gettext_noop("Fresh turns for all")
    help = gettext_noop("Clears what everyone has used, and any Misdirect made in danger.")
    icon = "refresh"
    narrators_only = True

    def run(self, scene: Scene[Adventurer]) -> Done:
        return done(announce("turn.all"), sheets={each.ref: refreshed(each.sheet) for each in scene.cast})


class MinutePasses(Action):
    label = gettext_noop("A minute passes")
    help = gettext_noop("Everyone’s turn is cleared, and every Misdirect wears off.")
    icon = "clock"
    narrators_only = True

    def run(self, scene: Scene[Adventurer]) -> Done:
        lines = [say("misdirection.ended", who=each) for each in scene.cast if each.sheet.misdirection]
        sheets = {each.ref: refreshed(each.sheet).but(misdirection=None) for each in scene.cast}
        return done(announce("turn.minute"), *lines, sheets=sheets)


class EndMarker(Action):
    label = gettext_noop("End hiding or a Misdirect")
    help = gettext_noop("For when someone looks straight at your hiding place, or the moment has gone.")
    icon = "eye"
    marker: Literal["hiding", "misdirection"] = Field("hiding", title=gettext_noop("What ends"))

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        if not getattr(me.sheet, self.marker):
            raise Refusal(_("That has already ended."), "marker")
        return done(say(f"{self.marker}.ended", who=me), sheets={me.ref: me.sheet.but(**{self.marker: None})})
