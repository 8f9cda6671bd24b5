"""Misdirect, Sneak and Toss."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rules.actions import Action, Done, Scene, done, others
from rules.adventure.checks import Other, chance_against, sums
from rules.adventure.rolls import DIRECTIONS, EASY, CheckRoll, Rating, TossRoll
from rules.adventure.sheet import Adventurer, Belonging, Hiding, Misdirection
from rules.adventure.turns import acted
from rules.dice import Dice
from rules.errors import Refusal
from rules.finds import rolling_for
from rules.hints import Choice, Choices
from rules.inventory import put_in, take_out
from rules.records import Line, Throw, announce, say, term, thrown
from rules.sheets import Character
from rules.translation import _, gettext_noop


class Misdirect(Action):
    label = gettext_noop("Misdirect")
    help = gettext_noop("A fast action. Succeed, and one watcher takes your next action for someone else’s.")
    icon = "whisper"
    rolls = True

    watcher: Other = Field(
        "", title=gettext_noop("Who you fool"), description=gettext_noop("Within far range: 12 spaces")
    )
    scapegoat: Other = Field(
        "", title=gettext_noop("Who seems to act"), description=gettext_noop("Someone nearby: 4 spaces")
    )
    calm: bool = Field(
        False,
        title=gettext_noop("I am not in danger"),
        description=gettext_noop("Then it lasts a minute, rather than this turn"),
    )

    def _check(self, scene: Scene[Adventurer]) -> CheckRoll:
        return CheckRoll(attribute=scene.me.sheet.adventure, opposition=EASY)

    def chance(self, scene: Scene[Adventurer]) -> Fraction:
        return self._check(scene).chance_of("success")

    def run(self, scene: Scene[Adventurer]) -> Done:
        if self.watcher and self.watcher == self.scapegoat:
            raise Refusal(_("The watcher knows what they did themselves. Choose someone else."), "scapegoat")
        me, check = scene.me, self._check(scene)
        result = scene.dice.throw(check)
        sheet, ended = acted(me, "fast")
        if result.outcome == "success":
            ruse = Misdirection(watcher=self.watcher, scapegoat=self.scapegoat, in_danger=not self.calm)
            sheet = sheet.but(misdirection=ruse)
        throw = thrown(me, "misdirection", result, [sums(check, result)])
        return done(announce("misdirect.tried", who=me), throw, *ended, sheets={me.ref: sheet})


def average(ratings: list[int]) -> int:
    """A half rounds up."""
    return (2 * sum(ratings) + len(ratings)) // (2 * len(ratings))


def _in_view(watchers: list[Character[Adventurer]]) -> list[Character[Adventurer]]:
    return [watcher for watcher in watchers if not watcher.hidden]


class Sneak(Action):
    label = gettext_noop("Sneak")
    help = gettext_noop(
        "An action, and you need cover. You stay hidden until your next action, and may move slowly."
    )
    icon = "eye-off"
    rolls = True

    watchers: Annotated[tuple[str, ...], Choices(others)] = Field(
        (), title=gettext_noop("Hide from"), max_length=30
    )
    together: bool = Field(False, title=gettext_noop("One check, against the group’s average"))
    unlisted: Rating = Field(1, title=gettext_noop("Their Adventure, if they are not listed"))
    adjustment: int = Field(
        0,
        title=gettext_noop("The Narrator’s adjustment"),
        description=gettext_noop("Added to the opposition: more for bright light, less for a din"),
        ge=-20,
        le=20,
    )

    def _checks(self, scene: Scene[Adventurer]) -> list[tuple[list[Character[Adventurer]], CheckRoll]]:
        watchers = [scene.character(ref) for ref in self.watchers]
        groups = [watchers] if self.together or not watchers else [[watcher] for watcher in watchers]

        def check(group: list[Character[Adventurer]]) -> CheckRoll:
            rating = average([watcher.sheet.adventure for watcher in group] or [self.unlisted])
            return CheckRoll(attribute=scene.me.sheet.adventure, opposition=rating + self.adjustment)

        return [(group, check(group)) for group in groups]

    def chance(self, scene: Scene[Adventurer]) -> Fraction | None:
        checks = [check for _group, check in self._checks(scene)]
        return chance_against(scene, scene.in_play(self.watchers), *checks)

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        # Having just hidden again, there is no need to hear that the old hiding ended.
        sheet, ended = acted(replace(me, sheet=me.sheet.but(hiding=None)), "action")
        throws: list[Throw] = []
        lines: list[Line] = []
        fooled: list[str] = []
        # Players must not learn of a hidden watcher from an extra throw, so only the narrator hears of those.
        for group, check in sorted(self._checks(scene), key=lambda pair: not _in_view(pair[0])):
            seen = _in_view(group)
            # Asking a player for more real dice would tell them too.
            dice = scene.dice if seen or not throws or scene.narrating else Dice(scene.dice.chance)
            with rolling_for(", ".join(watcher.name for watcher in seen) or scene.game.word("sneak")):
                result = dice.throw(check)
            if seen or not throws:
                label = announce("sneak.past", others=seen) if seen else announce("sneak")
                throws.append(thrown(me, label, result, [sums(check, result)], group))
            if result.outcome == "success":
                fooled += [watcher.ref for watcher in seen]
            elif seen:
                lines.append(announce("sneak.seen", who=me, others=seen))
            if unseen := [watcher for watcher in group if watcher.hidden]:
                key = f"sneak.{result.outcome}"
                lines.append(say(key, who=me, others=unseen, sums=sums(check, result), about=unseen))
        if any(throw.outcome == "success" for throw in throws):
            sheet = sheet.but(hiding=Hiding(watchers=tuple(fooled)))
        return done(announce("sneak.tried", who=me), *throws, *lines, *ended, sheets={me.ref: sheet})


def tossable(scene: Scene[Adventurer]) -> list[Choice]:
    sheet = scene.me.sheet
    return [
        Choice(item.id, item.name) for item in sheet.items if item.size in sheet.tosses and not item.grounded
    ]


def on_the_ground(scene: Scene[Adventurer]) -> list[Choice]:
    return [Choice(item.id, item.name) for item in scene.me.sheet.items if item.grounded]


class Toss(Action):
    label = gettext_noop("Toss")
    help = gettext_noop("A fast action. Throw something two or more sizes below you, to a friend or a spot.")
    icon = "give"
    rolls = True

    item: Annotated[str, Choices(tossable)] = Field(
        "",
        title=gettext_noop("Item"),
        description=gettext_noop(
            "Only those small enough are listed. With none, you toss something lying about"
        ),
    )
    to: Other = Field("", title=gettext_noop("Who catches it"))
    far: bool = Field(
        False, title=gettext_noop("Far"), description=gettext_noop("Up to 12 spaces, not 4, at difficulty +3")
    )

    @classmethod
    def barred(cls, scene: Scene[Adventurer]) -> str:
        return "" if scene.me.sheet.tosses else _("Nothing is two sizes smaller than you.")

    def _roll(self, scene: Scene[Adventurer]) -> TossRoll:
        return TossRoll(adventure=scene.me.sheet.adventure, far=self.far)

    def chance(self, scene: Scene[Adventurer]) -> Fraction:
        return self._roll(scene).chance_of("landed")

    def run(self, scene: Scene[Adventurer]) -> Done:
        me, roll = scene.me, self._roll(scene)
        result = scene.dice.throw(roll)
        sheet, ended = acted(me, "fast")
        catcher = scene.character(self.to) if self.to and result.outcome == "landed" else None
        sheets, thing = {}, announce("toss.something")
        if self.item:
            item: Belonging
            sheet, item = take_out(sheet, self.item, 1)
            thing = announce("text", text=item.name)
            if catcher:
                sheets[catcher.ref] = put_in(catcher.sheet, item)
            else:
                sheet = put_in(sheet, item.but(grounded=True))
        if result.value:
            landing = announce("toss.scattered", direction=term(DIRECTIONS[result.value - 1]))
        else:
            landing = announce("toss.caught", who=catcher) if catcher else announce("toss.landed")
        return done(
            announce("toss.made", who=me, thing=thing),
            thrown(me, "toss", result, [sums(roll.check, result)]).but(value=None),
            landing,
            *ended,
            sheets={**sheets, me.ref: sheet},
        )


class PickUp(Action):
    label = gettext_noop("Pick it up")
    icon = "hand"
    item: Annotated[str, Choices(on_the_ground)] = Field(title=gettext_noop("Item"))

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        sheet, item = take_out(me.sheet, self.item)
        sheet = put_in(sheet, item.but(grounded=False))
        return done(announce("toss.fetched", who=me, item=item.name), sheets={me.ref: sheet})
