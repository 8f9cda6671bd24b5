"""XP, and changes to what a character is made of."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Action, Done, Scene, done
from rules.add.health import OwnPart
from rules.add.rolls import HIGHEST_STAT
from rules.add.sheet import Hero, Part, Stat
from rules.add.stats import stat_choices, stat_name
from rules.errors import Refusal
from rules.hints import Choice, Choices, Each, Long
from rules.records import Line, announce, say, term
from rules.translation import _, gettext_noop
from rules.values import Value, Words, find, new_id, without

Xp = Annotated[int, Field(ge=0, le=20)]


def raisable(scene: Scene[Hero]) -> list[Choice]:
    scores = scene.me.sheet.scores.values()
    return [
        Choice(choice.value, f"{choice.label} {score} → {score + 1}")
        for choice, score in zip(stat_choices(scene), scores, strict=True)
        if score < HIGHEST_STAT
    ]


class RaiseStat(Action):
    label = gettext_noop("Spend XP")
    help = gettext_noop("Each XP raises one stat by 1, as far as 10. It keeps until you want it.")
    icon = "arrow-up"

    stat: Annotated[Stat, Choices(raisable)] = Field(title=gettext_noop("Stat"))

    @classmethod
    def barred(cls, scene: Scene[Hero]) -> str:
        if not scene.me.sheet.xp:
            return _("There is no XP to spend.")
        return "" if raisable(scene) else _("Every stat is already 10.")

    def preview(self, scene: Scene[Hero]) -> Iterable[Line]:
        return self.rehearsal(scene)

    def run(self, scene: Scene[Hero]) -> Done:
        me, was = scene.me, scene.me.sheet
        now = was.but(xp=was.xp - 1, **{self.stat: was.score(self.stat) + 1})
        derived = {"full_health": (was.full_health, now.full_health), "move": (was.move, now.move)}
        if now.uses_mana(scene.options):
            derived["full_mana"] = (was.full_mana, now.full_mana)
        return done(
            say("stat.raised", who=me, stat=stat_name(me, self.stat), score=now.score(self.stat)),
            *(
                say("derived.raised", what=term(what), before=before, after=after, about=[me])
                for what, (before, after) in derived.items()
                if before != after
            ),
            say("xp.left", count=now.xp, about=[me]),
            sheets={me.ref: now},
        )


class Awarded(Value):
    who: str
    extra: Xp = Field(0, title=gettext_noop("Extra XP"))


class AwardXp(Action):
    label = gettext_noop("Award XP")
    help = gettext_noop("Everyone earns 1 at the end of a game session. Add more for whoever shone.")
    icon = "sparkle"
    narrators_only = True

    each: Xp = Field(1, title=gettext_noop("XP for each"))
    party: Annotated[tuple[Awarded, ...], Each(lambda scene: scene.party, ticked=True)] = Field(
        title=gettext_noop("Heroes"), min_length=1
    )

    def preview(self, scene: Scene[Hero]) -> Iterable[Line]:
        return self.rehearsal(scene)

    def run(self, scene: Scene[Hero]) -> Done:
        sheets, lines = {}, []
        for row in self.party:
            if xp := self.each + row.extra:
                who = scene.character(row.who)
                sheets[who.ref] = who.sheet.but(xp=who.sheet.xp + xp)
                lines.append(say("xp.gained", who=who, count=xp, total=who.sheet.xp + xp))
        if not sheets:
            raise Refusal(_("Give someone at least 1 XP."), "each")
        return done(announce("xp.awarded"), *lines, sheets=sheets)


class SixthStat(Value):
    sixth_name: str = Field(
        title=gettext_noop("Sixth stat"),
        description=gettext_noop("A craft, an odd weapon, a forgotten art or one narrow kind of magic."),
        min_length=1,
        max_length=60,
    )
    sixth_scope: Annotated[Words, Long] = Field(
        "",
        title=gettext_noop("What it covers"),
        description=gettext_noop("Say where it stops, too. The GM has the last word."),
    )
    mana_exempt: bool = Field(
        False,
        title=gettext_noop("It is not magic"),
        description=gettext_noop("So it is free, even in a campaign that uses mana."),
    )


class DescribeSixth(SixthStat, Action):
    label = gettext_noop("Describe the sixth stat")
    icon = "pencil"

    @classmethod
    def initial(cls, scene: Scene[Hero], given: Mapping[str, Any]) -> Mapping[str, Any]:
        return {name: getattr(scene.me.sheet, name) for name in cls.model_fields}

    def run(self, scene: Scene[Hero]) -> Done:
        me = scene.me
        return done(
            say("sixth.described", who=me, stat=self.sixth_name), sheets={me.ref: me.sheet.but(**dict(self))}
        )


class BossAction(Action):
    narrators_only = True

    @classmethod
    def barred(cls, scene: Scene[Hero]) -> str:
        return "" if scene.me.npc else _("Only an NPC can be a boss with parts.")


class AddPart(BossAction):
    label = gettext_noop("Add a boss part")
    help = gettext_noop("Each part attacks, defends and falls by itself. The boss is beaten with the last.")
    icon = "plus"

    part: Part = Field(title=gettext_noop("Part"))

    @classmethod
    def initial(cls, scene: Scene[Hero], given: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"part": scene.me.sheet.scores, **given}

    def run(self, scene: Scene[Hero]) -> Done:
        me, part = scene.me, self.part.but(id=new_id())
        return done(
            say("part.added", who=me, part=part.name),
            sheets={me.ref: me.sheet.but(parts=(*me.sheet.parts, part))},
        )


class RemovePart(BossAction):
    label = gettext_noop("Remove a boss part")
    icon = "bin"

    part: OwnPart

    def run(self, scene: Scene[Hero]) -> Done:
        me = scene.me
        part = find(me.sheet.parts, self.part)
        return done(
            say("part.removed", who=me, part=part.name),
            sheets={me.ref: me.sheet.but(parts=without(me.sheet.parts, part.id))},
        )
