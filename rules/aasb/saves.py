"""Saves, opposed saves and luck."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field

from rules.aasb.rolls import PASSES, LuckRoll, OpposedRoll, RivalSave, SaveRoll
from rules.aasb.sheet import Ability, Hunter
from rules.actions import Action, Done, Scene, done
from rules.contests import contested
from rules.hints import Choice, Choices, Each
from rules.records import Line, announce, say, term, thrown
from rules.rolls import Result
from rules.sheets import Character
from rules.translation import gettext_noop
from rules.values import Value, find


def backgrounds(scene: Scene[Hunter]) -> list[Choice]:
    return [Choice(background.id, background.name) for background in scene.me.sheet.backgrounds]


class Footing(Value):
    """What someone brings to a save."""

    ability: Ability = Field("strength", title=gettext_noop("Ability"))
    background: Annotated[str, Choices(backgrounds)] = Field(
        "",
        title=gettext_noop("A background that fits"),
        description=gettext_noop("It gives advantage, and can stand in for tools you lack"),
    )
    advantage: bool = Field(False, title=gettext_noop("Advantage"))
    disadvantage: bool = Field(False, title=gettext_noop("Disadvantage"))

    def save_of(self, sheet: Hunter) -> SaveRoll:
        return sheet.save(self.ability, self.advantage or bool(self.background), self.disadvantage)

    @property
    def heading(self) -> Line:
        return announce("save.label", ability=term(self.ability))

    def notes(self, sheet: Hunter) -> list[Line]:
        save = self.save_of(sheet)
        key = "save.tired" if save.fatigue else "save.target"
        notes = [announce(key, target=save.target, score=save.ability, fatigue=save.fatigue)]
        if self.background:
            notes.append(announce("save.background", name=find(sheet.backgrounds, self.background).name))
        if save.advantage and save.disadvantage:
            notes.append(announce("save.cancelled"))
        elif save.advantage or save.disadvantage:
            notes.append(announce("advantage" if save.advantage else "disadvantage"))
        return notes


class Save(Footing, Action):
    label = gettext_noop("Save")
    help = gettext_noop("Roll your ability or under on a d20.")
    icon = "dice"
    rolls = True

    tools: bool = Field(
        False,
        title=gettext_noop("I have the right tools"),
        description=gettext_noop("With a fitting background as well, you succeed without a roll"),
    )

    @property
    def assured(self) -> bool:
        return bool(self.background) and self.tools

    def chance(self, scene: Scene[Hunter]) -> Fraction:
        return Fraction(1) if self.assured else self.save_of(scene.me.sheet).chance_of(*PASSES)

    def preview(self, scene: Scene[Hunter]) -> list[Line]:
        sheet = scene.me.sheet
        if self.assured:
            return [announce("save.assured", name=find(sheet.backgrounds, self.background).name)]
        return self.notes(sheet)

    def run(self, scene: Scene[Hunter]) -> Done:
        me = scene.me
        result = Result("assured", None) if self.assured else scene.dice.throw(self.save_of(me.sheet))
        return done(
            announce("save.made", who=me, ability=term(self.ability)),
            thrown(me, self.heading, result, self.preview(scene)),
        )


class Contestant(Footing):
    who: str


class OpposedSave(Action):
    label = gettext_noop("Opposed save")
    help = gettext_noop("Everyone saves, and the highest roll that passes wins.")
    icon = "sword"
    narrators_only = True
    rolls = True

    contestants: Annotated[tuple[Contestant, ...], Each(lambda scene: scene.cast)] = Field(
        title=gettext_noop("Who is opposed"), min_length=2, max_length=30
    )

    def _rivals(self, scene: Scene[Hunter]) -> list[Character[Hunter]]:
        return [scene.character(row.who) for row in self.contestants]

    def _roll(self, scene: Scene[Hunter]) -> OpposedRoll:
        saves = [row.save_of(scene.character(row.who).sheet) for row in self.contestants]
        return OpposedRoll(contestants=tuple(RivalSave(**dict(save)) for save in saves))

    def preview(self, scene: Scene[Hunter]) -> Iterable[Line]:
        odds, rivals = self._roll(scene).odds(), self._rivals(scene)
        for index, rival in enumerate(rivals):
            yield say("opposed.chance", who=rival, chance=odds.get(("won", index), Fraction()), about=rivals)
        yield say("opposed.neither", chance=odds.get(("stalemate", None), Fraction()), about=rivals)

    def run(self, scene: Scene[Hunter]) -> Done:
        roll, rivals = self._roll(scene), self._rivals(scene)
        result = contested(scene.dice, roll, roll.contestants, rivals)
        throws = [
            thrown(rival, row.heading, part, row.notes(rival.sheet))
            for rival, row, part in zip(rivals, self.contestants, result.parts, strict=True)
        ]
        if result.value is None:
            return done(announce("opposed"), *throws, announce("opposed.stalemate"))
        best = throws[result.value]  # several may pass, so the winner's throw says that it won
        throws[result.value] = best.but(outcome="won", notes=(announce(best.outcome), *best.notes))
        return done(announce("opposed"), *throws, announce("opposed.won", who=rivals[result.value]))


class Luck(Action):
    label = gettext_noop("Luck")
    help = gettext_noop("When it is down to chance: 4 or more on a d6 goes the party’s way.")
    icon = "dice"
    rolls = True

    def chance(self, scene: Scene[Any]) -> Fraction:
        return LuckRoll().chance_of("favourable")

    def run(self, scene: Scene[Any]) -> Done:
        title = announce("luck.own", who=scene.actor) if scene.actor else announce("luck.party")
        return done(title, thrown(scene.actor, "luck", scene.dice.throw(LuckRoll())))
