"""Ability rolls and contests, with the practice they give."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rules.actions import Action, Done, Scene, done
from rules.aoad.rolls import AbilityRoll, ContestRoll
from rules.aoad.sheet import AbilityName, Adventurer
from rules.aoad.tags import Tag, helpful, hindering, tags
from rules.contests import contested
from rules.errors import Refusal
from rules.hints import Choices, Each
from rules.records import Line, Throw, announce, say, term, thrown
from rules.rolls import Result
from rules.sheets import Character
from rules.translation import _, gettext_noop
from rules.values import Value, find, replaced


def cannot_roll(character: Character[Adventurer]) -> str:
    if not character.sheet.injuries:
        return ""
    return _("{name} is Injured, and cannot roll until the cause is resolved.").format(name=character.name)


class Approach(Value):
    """An ability, and what is brought to bear on it."""

    ability: AbilityName = Field(title=gettext_noop("Ability"))
    helps: Annotated[tuple[str, ...], Choices(helpful)] = Field((), title=gettext_noop("Tag for advantage"))
    hinders: Annotated[tuple[str, ...], Choices(hindering)] = Field(
        (), title=gettext_noop("Tag for disadvantage")
    )
    advantage: bool = Field(False, title=gettext_noop("Advantage"))
    disadvantage: bool = Field(False, title=gettext_noop("Disadvantage"))
    permission: bool = Field(False, title=gettext_noop("Tags only allow the roll"))

    def _tagged(self, sheet: Adventurer, ids: tuple[str, ...]) -> list[Tag]:
        return [tag for tag in tags(sheet) if tag.id in ids] if ids else []

    def ability_roll(self, sheet: Adventurer) -> AbilityRoll:
        helped = not self.permission and any(
            tag.kind != "practice" for tag in self._tagged(sheet, self.helps)
        )
        return AbilityRoll(
            die=sheet.ability(self.ability).current,
            advantage=self.advantage or helped,
            disadvantage=self.disadvantage or bool(self.hinders),
        )

    def throw(self, who: Character[Adventurer], result: Result) -> Throw:
        roll, notes = self.ability_roll(who.sheet), []
        if roll.advantage and roll.disadvantage:
            notes.append(announce("cancelled"))
        elif roll.advantage or roll.disadvantage:
            notes.append(announce("advantage" if roll.advantage else "disadvantage"))
        if names := [tag.name for tag in self._tagged(who.sheet, self.helps + self.hinders)]:
            notes.append(announce("tagged", tags=names))
        return thrown(who, self.ability, result, notes)

    def practise(self, who: Character[Adventurer]) -> tuple[Adventurer, list[Line]]:
        """Tick the first tagged Skill in practice: one tick a roll."""
        tag = next((tag for tag in self._tagged(who.sheet, self.helps) if tag.kind == "practice"), None)
        if not tag:
            return who.sheet, []
        skill = find(who.sheet.training, tag.id)
        skill = skill.but(ticks=skill.ticks + 1)
        line = say(
            "skill.learned" if skill.learned else "skill.ticked", who=who, skill=skill.name, ticks=skill.ticks
        )
        return who.sheet.but(training=replaced(who.sheet.training, skill)), [line]


class RollAbility(Approach, Action):
    label = gettext_noop("Ability roll")
    icon = "dice"
    rolls = True

    @classmethod
    def barred(cls, scene: Scene[Adventurer]) -> str:
        return cannot_roll(scene.me)

    def chance(self, scene: Scene[Adventurer]) -> Fraction:
        return self.ability_roll(scene.me.sheet).chance_of("success", "critical")

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        result = scene.dice.throw(self.ability_roll(me.sheet))
        counts = result.outcome in ("success", "critical") or (
            result.outcome == "complication" and scene.options.complications_tick
        )
        sheet, lines = self.practise(me) if counts else (me.sheet, [])
        title = announce("ability.rolled", who=me, ability=term(self.ability))
        return done(title, self.throw(me, result), *lines, sheets={me.ref: sheet})


class Contestant(Approach):
    who: str


class Contest(Action):
    label = gettext_noop("Contest")
    help = gettext_noop("Tick everyone who takes part. The highest number wins, then the larger die.")
    icon = "sword"
    narrators_only = True
    rolls = True

    contestants: Annotated[tuple[Contestant, ...], Each(lambda scene: scene.cast)] = Field(
        title=gettext_noop("Contestants"), min_length=2, max_length=30
    )
    conflict: bool = Field(False, title=gettext_noop("A conflict: the winner may deal Damage"))

    def _roll(self, scene: Scene[Adventurer]) -> tuple[list[Character[Adventurer]], ContestRoll]:
        rivals = [scene.character(entry.who) for entry in self.contestants]
        if reason := next(filter(None, map(cannot_roll, rivals)), ""):
            raise Refusal(reason)
        rolls = [entry.ability_roll(who.sheet) for entry, who in zip(self.contestants, rivals, strict=True)]
        return rivals, ContestRoll(contestants=tuple(rolls))

    def preview(self, scene: Scene[Adventurer]) -> Iterable[Line]:
        rivals, roll = self._roll(scene)
        odds = roll.odds()
        for index, who in enumerate(rivals):
            yield say("contest.chance", who=who, chance=odds.get(("won", index), Fraction()), about=rivals)

    def run(self, scene: Scene[Adventurer]) -> Done:
        rivals, roll = self._roll(scene)
        result = contested(scene.dice, roll, roll.contestants, rivals)
        throws = [
            entry.throw(who, part).but(outcome=_placing(result, index))
            for index, (entry, who, part) in enumerate(
                zip(self.contestants, rivals, result.parts, strict=True)
            )
        ]
        title = announce("conflict" if self.conflict else "contest")
        if result.value is None:
            return done(title, *throws, announce("contest.drawn"))
        winner = rivals[result.value]
        sheet, lines = self.contestants[result.value].practise(winner)
        if self.conflict:
            losers = [who.ref for who in rivals if who is not winner]
            sheet = sheet.but(beaten=[*(ref for ref in sheet.beaten if ref not in losers), *losers])
        tied = [part.value for part in result.parts].count(result.parts[result.value].value) > 1
        verdict = announce("contest.won_on_size" if tied else "contest.won", who=winner)
        return done(title, *throws, verdict, *lines, sheets={winner.ref: sheet})


def _placing(contest: Result, index: int) -> str:
    if contest.value is None:
        return "draw"
    return "won" if contest.value == index else "lost"
