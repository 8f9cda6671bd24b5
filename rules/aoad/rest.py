"""The three kinds of rest. Where there is a choice of ability, it waits on the player's sheet."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Action, Done, Scene, done
from rules.aoad.rolls import stepped
from rules.aoad.sheet import ABILITIES, Adventurer
from rules.errors import Refusal
from rules.hints import Choice, Choices, Each
from rules.records import Line, announce, say, term
from rules.sheets import Character
from rules.translation import _, gettext_noop
from rules.values import Value


def _resize(
    who: Character[Adventurer], sheet: Adventurer, sizes: dict[str, int]
) -> tuple[Adventurer, list[Line]]:
    lines = []
    for name, size in sizes.items():
        lines.append(
            say("resized", who=who, ability=term(name), before=sheet.ability(name).current, after=size)
        )
        sheet = sheet.with_ability(name, current=size)
    return sheet, lines


def _recovered(sheet: Adventurer, kind: str, names: Iterable[str]) -> dict[str, int]:
    if kind == "breather":
        return {name: stepped(sheet.ability(name).current, 1) for name in names}
    return {name: sheet.ability(name).base for name in names}


class Rester(Value):
    who: str


class Rest(Action):
    label = gettext_noop("Rest")
    help = gettext_noop(
        "Good: a meal and a full night’s comfortable sleep. Adequate: a bite and most of a night. "
        "Breather: a quiet scene together, or time spent helping with an Injury."
    )
    icon = "moon"
    narrators_only = True

    kind: Literal["good", "adequate", "breather"] = Field("good", title=gettext_noop("Conditions"))
    party: Annotated[tuple[Rester, ...], Each(lambda scene: scene.cast, ticked=True)] = Field(
        title=gettext_noop("Who rests"), min_length=1
    )
    settle: bool = Field(False, title=gettext_noop("Raised dice go back to base"))

    def preview(self, scene: Scene[Adventurer]) -> Iterable[Line]:
        return self.rehearsal(scene)

    def run(self, scene: Scene[Adventurer]) -> Done:
        resters = [scene.character(row.who) for row in self.party]
        if self.kind == "breather" and all(who.sheet.breather_taken for who in resters):
            raise Refusal(_("They have had their Breather. Mark that the story has moved on before another."))
        sheets, lines = {}, []
        for who in resters:
            sheets[who.ref], told = self._rest(who)
            lines += told
        return done(announce(f"rest.{self.kind}"), *(lines or [announce("rest.no_gain")]), sheets=sheets)

    def _rest(self, who: Character[Adventurer]) -> tuple[Adventurer, list[Line]]:
        sheet = who.sheet
        if self.kind == "breather":
            if sheet.breather_taken:
                return sheet, [say("rest.breather_used", who=who)]
            sheet = sheet.but(breather_taken=True)
        raised = [name for name in ABILITIES if self.settle and sheet.ability(name).raised]
        sheet, lines = _resize(who, sheet, _recovered(sheet, "good", raised))
        if self.kind == "good" or len(sheet.lowered) < 2:
            sheet, gains = _resize(who, sheet.but(rest_due=""), _recovered(sheet, self.kind, sheet.lowered))
        elif sheet.rest_due:
            raise Refusal(_("{name} has yet to choose what their last rest raises.").format(name=who.name))
        else:
            sheet, gains = sheet.but(rest_due=self.kind), [say("rest.chooses", who=who)]
        return sheet, [*lines, *gains, *([say("rest.still_injured", who=who)] if sheet.injuries else [])]


def recoverable(scene: Scene[Adventurer]) -> list[Choice]:
    sheet = scene.me.sheet
    return [Choice(name, scene.game.word(name)) for name in sheet.lowered if sheet.rest_due]


class Recover(Action):
    label = gettext_noop("Choose what to raise")
    icon = "moon"

    ability: Annotated[str, Choices(recoverable)] = Field(title=gettext_noop("Ability"))

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        sizes = _recovered(me.sheet, me.sheet.rest_due, [self.ability])
        sheet, lines = _resize(me, me.sheet.but(rest_due=""), sizes)
        return done(announce("rest.recovered", who=me), *lines, sheets={me.ref: sheet})


class StoryMoves(Action):
    label = gettext_noop("The story moves on")
    help = gettext_noop("Everyone may take another Breather.")
    icon = "flag"
    narrators_only = True

    @classmethod
    def barred(cls, scene: Scene[Adventurer]) -> str:
        return "" if any(who.sheet.breather_taken for who in scene.cast) else _("Nobody has had a Breather.")

    def run(self, scene: Scene[Adventurer]) -> Done:
        sheets = {who.ref: who.sheet.but(breather_taken=False) for who in scene.cast}
        return done(announce("story.moved"), sheets=sheets)
