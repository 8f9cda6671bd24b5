"""Health, mana and rest."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.actions import Action, Done, Scene, done
from rules.add.rolls import HIGHEST_STAT
from rules.add.sheet import MOST_HEALTH, Fighter, Hero, Part
from rules.add.stats import change_mana
from rules.errors import Refusal
from rules.hints import Choice, Choices, Each
from rules.records import Line, announce, say
from rules.sheets import Character
from rules.translation import _, gettext_noop
from rules.values import Value, find, replaced


def parts(scene: Scene[Hero]) -> list[Choice]:
    return [Choice(part.id, part.name) for part in scene.me.sheet.parts]


OwnPart = Annotated[str, Field(title=gettext_noop("Part")), Choices(parts)]


def fighter(sheet: Hero, part: str) -> Fighter:
    """The part with this id, or else the whole character, who must then be no boss."""
    if part:
        return find(sheet.parts, part)
    if sheet.parts:
        raise Refusal(_("A boss fights part by part: choose which."), "part")
    return sheet


def with_fighter(sheet: Hero, changed: Fighter) -> Hero:
    if isinstance(changed, Part):
        return sheet.but(parts=replaced(sheet.parts, changed))
    assert isinstance(changed, Hero)
    return changed


def called(who: Character[Hero], body: Fighter) -> Character[Hero] | Line:
    return announce("part.of", who=who, part=body.name) if isinstance(body, Part) else who


def change_health(who: Character[Hero], body: Fighter, by: int) -> tuple[Hero, list[Line]]:
    """Hurt or heal a character, or one part of it. Health stays between 0 and full."""
    after = body.but(damage=body.full_health - min(max(body.health + by, 0), body.full_health))
    lines = [
        say(
            "health.lost" if by < 0 else "health.regained",
            who=called(who, body),
            count=-by if by < 0 else after.health - body.health,
            before=body.health,
            after=after.health,
            full=after.full_health,
            about=[who],
        )
    ]
    if isinstance(body, Part) and body.health and not after.health:
        lines.append(announce("part.fell", who=who))
    elif body is who.sheet and after.health and not body.health:
        lines.append(announce("revived", who=who))
    return with_fighter(who.sheet, after), lines


class ChangeHealth(Action):
    label = gettext_noop("Change Health")
    icon = "heart"

    by: int = Field(
        title=gettext_noop("Change"),
        description=gettext_noop("Below 0 for damage, above 0 for healing."),
        ge=-MOST_HEALTH,
        le=MOST_HEALTH,
    )
    part: OwnPart = ""

    def preview(self, scene: Scene[Hero]) -> Iterable[Line]:
        return [self.run(scene).record.title]

    def run(self, scene: Scene[Hero]) -> Done:
        me = scene.me
        body = fighter(me.sheet, self.part)
        if not self.by:
            raise Refusal(_("Say how much Health to take off or give back."), "by")
        if self.by < 0 and not body.health:
            raise Refusal(_("Health is already 0."), "by")
        if self.by > 0 and body.health == body.full_health:
            raise Refusal(_("Health is already full."), "by")
        sheet, lines = change_health(me, body, self.by)
        return done(*lines, sheets={me.ref: sheet})


class ManaAction(Action):
    @classmethod
    def barred(cls, scene: Scene[Hero]) -> str:
        if not scene.options.mana:
            return _("This campaign does not use mana.")
        return _("This sixth stat costs no mana.") if scene.me.sheet.mana_exempt else ""

    def change(self, me: Character[Hero], by: int) -> Done:
        sheet, line = change_mana(me, by)
        if sheet.mana == me.sheet.mana:
            raise Refusal(_("Mana is already full.") if by else _("Say how much mana to spend or regain."))
        return done(line, sheets={me.ref: sheet})


class ChangeMana(ManaAction):
    label = gettext_noop("Change mana")
    icon = "sparkle"

    by: int = Field(title=gettext_noop("Change"), ge=-2 * HIGHEST_STAT, le=2 * HIGHEST_STAT)

    def run(self, scene: Scene[Hero]) -> Done:
        return self.change(scene.me, self.by)


class Meditate(ManaAction):
    label = gettext_noop("Nap or meditate")
    help = gettext_noop("A quiet spell brings back all your mana.")
    icon = "moon"

    @classmethod
    def barred(cls, scene: Scene[Hero]) -> str:
        out = _("Being knocked out is no rest. Heal first.") if scene.me.sheet.out else ""
        return super().barred(scene) or out

    def run(self, scene: Scene[Hero]) -> Done:
        return self.change(scene.me, 2 * HIGHEST_STAT)


class Rester(Value):
    who: str


class Rest(Action):
    label = gettext_noop("Rest and heal")
    help = gettext_noop("A rest refills any mana. How much Health comes back is for you to say.")
    icon = "moon"
    narrators_only = True

    party: Annotated[tuple[Rester, ...], Each(lambda scene: scene.cast, ticked=True)] = Field(
        title=gettext_noop("Who rests"), min_length=1
    )
    health: int | None = Field(
        None,
        title=gettext_noop("Health regained"),
        description=gettext_noop("Blank for all of it, 0 for none."),
        ge=0,
        le=MOST_HEALTH,
    )

    def preview(self, scene: Scene[Hero]) -> Iterable[Line]:
        return self.rehearsal(scene)

    def run(self, scene: Scene[Hero]) -> Done:
        sheets, lines = {}, []
        for row in self.party:
            sheets[row.who], told = self._rest(scene, scene.character(row.who))
            lines += told
        return done(announce("rested"), *(lines or [announce("rested.no_gain")]), sheets=sheets)

    def _rest(self, scene: Scene[Hero], who: Character[Hero]) -> tuple[Hero, list[Line]]:
        lines: list[Line] = []
        gain = MOST_HEALTH if self.health is None else self.health
        for part in [part.id for part in who.sheet.parts] or [""]:
            body = fighter(who.sheet, part)
            if gain and body.health < body.full_health:
                sheet, told = change_health(who, body, gain)
                who, lines = replace(who, sheet=sheet), lines + told
        if who.sheet.uses_mana(scene.options) and who.sheet.mana_spent:
            sheet, line = change_mana(who, who.sheet.full_mana)
            return sheet, [*lines, line]
        return who.sheet, lines
