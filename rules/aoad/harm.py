"""Damage, Injuries and the other consequences."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Action, Done, Scene, done, named
from rules.aoad.rolls import DamageRoll, stepped
from rules.aoad.sheet import ABILITIES, AbilityName, Adventurer, Injury, Offer
from rules.aoad.words import WORDS
from rules.dice import Dice
from rules.errors import Refusal
from rules.finds import rolling_for
from rules.hints import Choice, Choices
from rules.inventory import take_out
from rules.phrasing import phrase
from rules.records import Line, Throw, announce, say, term, thrown
from rules.sheets import Character
from rules.translation import _, gettext_noop
from rules.values import Words, find, replaced, without

Entries = list[Throw | Line]
Steps = Annotated[int, Field(title=gettext_noop("Steps"), ge=1, le=5)]
Abilities = Annotated[
    tuple[AbilityName, ...], Field(title=gettext_noop("Abilities"), min_length=1, max_length=3)
]


def injure(
    who: Character[Adventurer], sheet: Adventurer, name: AbilityName, cause: str
) -> tuple[Adventurer, Line]:
    line = announce("injury.caused" if cause else "injury.taken", who=who, ability=term(name), cause=cause)
    return sheet.but(injuries=(*sheet.injuries, Injury(ability=name, cause=cause))), line


def damage(
    dice: Dice, who: Character[Adventurer], steps: Mapping[AbilityName, int], cause: str = ""
) -> tuple[Adventurer, Entries]:
    # A rest's choice lapses once there is nothing left for it to raise, so it cannot be kept for later harm.
    sheet = who.sheet if who.sheet.lowered else who.sheet.but(rest_due="")
    entries: Entries = []
    for name, count in steps.items():
        before = sheet.ability(name).current
        with rolling_for(_(WORDS[name])):
            result = dice.throw(DamageRoll(die=before, steps=count))
        sheet = sheet.with_ability(name, current=result.number)
        if result.number != before:
            entries.append(say("resized", who=who, ability=term(name), before=before, after=result.number))
        if result.dice:
            entries.append(thrown(who, announce("injury.check", ability=term(name)), result).but(value=None))
        if result.outcome == "injured":
            sheet, line = injure(who, sheet, name, cause)
            entries.append(line)
    return sheet, entries


class Damage(Action):
    label = gettext_noop("Damage")
    help = gettext_noop("Each step lowers the die one size. Damage past d4 calls for an Injury check.")
    icon = "heart"
    rolls = True

    abilities: Abilities
    steps: Steps = 1
    cause: Words = Field("", title=gettext_noop("Cause, if it injures"))

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        sheet, entries = damage(scene.dice, me, dict.fromkeys(self.abilities, self.steps), self.cause)
        return done(announce("damaged", who=me), *entries, sheets={me.ref: sheet})


class Raise(Action):
    label = gettext_noop("Raise a die")
    help = gettext_noop("A die can go above its base size, as far as d12.")
    icon = "arrow-up"
    narrators_only = True

    ability: AbilityName = Field(title=gettext_noop("Ability"))
    steps: Steps = 1

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        before = me.sheet.ability(self.ability).current
        after = stepped(before, self.steps)
        if after == before:
            raise Refusal(_("That die is already a d12, the largest."))
        return done(
            say("resized", who=me, ability=term(self.ability), before=before, after=after),
            sheets={me.ref: me.sheet.with_ability(self.ability, current=after)},
        )


class Strike(Action):
    label = gettext_noop("Deal Damage or spare")
    icon = "sword"
    rolls = True

    loser: Annotated[str, Choices(lambda scene: named(scene.in_play(scene.me.sheet.beaten)))] = Field(
        title=gettext_noop("Loser")
    )
    ability: Literal["cunning", "vigour", "willpower", "spare"] = Field(title=gettext_noop("Damage their"))

    def run(self, scene: Scene[Adventurer]) -> Done:
        me, loser = scene.me, scene.character(self.loser)
        sheets = {me.ref: me.sheet.but(beaten=[ref for ref in me.sheet.beaten if ref != loser.ref])}
        if self.ability == "spare":
            return done(announce("spared", who=me, other=loser), sheets=sheets)
        sheets[loser.ref], entries = damage(scene.dice, loser, {self.ability: 1})
        return done(
            announce("struck", who=me, other=loser, ability=term(self.ability)), *entries, sheets=sheets
        )


def _consequences(sheet: Adventurer) -> dict[str, Line]:
    return {
        "complication": announce("consequence.complication"),
        **{
            f"{kind}:{name}": announce(f"consequence.{kind}", ability=term(name))
            for kind in ("damage", "injury")
            for name in ABILITIES
        },
        **{f"item:{item.id}": announce("consequence.item", item=item.name) for item in sheet.items},
    }


def consequences(scene: Scene[Adventurer]) -> list[Choice]:
    lines = _consequences(scene.me.sheet)
    return [Choice(key, phrase(line, scene.game.all_words, str)) for key, line in lines.items()]


def offered(scene: Scene[Adventurer]) -> list[Choice]:
    offer = scene.me.sheet.offer
    return [choice for choice in consequences(scene) if offer and choice.value in offer.consequences]


def _suffer(
    dice: Dice, who: Character[Adventurer], consequence: str, text: str
) -> tuple[Adventurer, Entries]:
    kind, _colon, what = consequence.partition(":")
    told: Entries = [announce("text", text=text)] if text else []
    if kind == "complication":
        return who.sheet, [announce("consequence.complication"), *told]
    if kind == "item":
        sheet, item = take_out(who.sheet, what, 1)
        return sheet, [say("item.lost", who=who, item=item.name), *told]
    name = next(name for name in ABILITIES if name == what)
    if kind == "injury":
        sheet, line = injure(who, who.sheet, name, text)
        return sheet, [line]
    sheet, entries = damage(dice, who, {name: 1}, text)
    return sheet, [*told, *entries]


class Consequence(Action):
    label = gettext_noop("Consequence")
    help = gettext_noop("Apply one, or name two and let the player choose.")
    icon = "warning"
    narrators_only = True
    rolls = True

    first: Annotated[str, Choices(consequences)] = Field(title=gettext_noop("Consequence"))
    second: Annotated[str, Choices(consequences)] = Field(
        "", title=gettext_noop("Or, at the player’s choice")
    )
    text: Words = Field("", title=gettext_noop("What happens"))

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        if self.second in ("", self.first):
            sheet, entries = _suffer(scene.dice, me, self.first, self.text)
            return done(announce("consequence.faced", who=me), *entries, sheets={me.ref: sheet})
        lines = _consequences(me.sheet)
        return done(
            announce("consequence.offered", who=me),
            say("consequence.either", first=lines[self.first], second=lines[self.second], about=[me]),
            sheets={
                me.ref: me.sheet.but(offer=Offer(consequences=(self.first, self.second), text=self.text))
            },
        )


class ChooseConsequence(Action):
    label = gettext_noop("Choose your fate")
    icon = "warning"
    rolls = True

    consequence: Annotated[str, Choices(offered)] = Field(title=gettext_noop("Consequence"))

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        assert me.sheet.offer
        sheet, entries = _suffer(scene.dice, me, self.consequence, me.sheet.offer.text)
        return done(announce("consequence.chosen", who=me), *entries, sheets={me.ref: sheet.but(offer=None)})


def injuries(scene: Scene[Adventurer]) -> list[Choice]:
    return [Choice(each.id, each.cause or scene.game.word(each.ability)) for each in scene.me.sheet.injuries]


Injured = Annotated[str, Field(title=gettext_noop("Injury")), Choices(injuries)]


class NameCause(Action):
    label = gettext_noop("Name the cause")
    icon = "pencil"

    injury: Injured
    cause: Words = Field(title=gettext_noop("Cause"), min_length=1)

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        injury = find(me.sheet.injuries, self.injury).but(cause=self.cause)
        return done(
            announce("injury.named", who=me, cause=self.cause),
            sheets={me.ref: me.sheet.but(injuries=replaced(me.sheet.injuries, injury))},
        )


class ResolveInjury(Action):
    label = gettext_noop("Resolve an Injury")
    help = gettext_noop("An Injury ends only when someone deals with its cause.")
    icon = "check"

    injury: Injured

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        injury = find(me.sheet.injuries, self.injury)
        return done(
            announce("injury.resolved", who=me, ability=term(injury.ability)),
            sheets={me.ref: me.sheet.but(injuries=without(me.sheet.injuries, injury.id))},
        )
