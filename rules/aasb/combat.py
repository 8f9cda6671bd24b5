"""Attacks and damage, in campaigns that have switched on our combat rules."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from rules.aasb.blows import Blow, strike, suffer
from rules.aasb.saves import Footing
from rules.aasb.sheet import UNARMED_DIE, Hunter, Wound
from rules.actions import Action, Done, Scene, done, first_foe, others
from rules.dice import Dice, Die, TypedDice
from rules.enumeration import chances
from rules.hints import Choice, Choices
from rules.records import Line, Throw, announce, percent, say, thrown
from rules.rolls import Result
from rules.sheets import Character
from rules.translation import _, gettext_noop
from rules.values import Name

BEST = "best"


def _arsenal(scene: Scene[Hunter]) -> dict[str, tuple[str, int]]:
    """Each way to attack, with its name and die. The first is keyed BEST, so that it can be the default."""
    ways = [(item.id, (item.name, item.die)) for item in scene.me.sheet.weapons]
    ways.append(("unarmed", (scene.game.word("unarmed"), UNARMED_DIE)))
    return {BEST: ways[0][1], **dict(ways[1:])}


def weapons(scene: Scene[Hunter]) -> list[Choice]:
    return [Choice(key, f"{name} (d{die})") for key, (name, die) in _arsenal(scene).items()]


def _defences(sheet: Hunter) -> tuple[int, int, int]:
    return sheet.hp_now, sheet.score("strength"), sheet.fatigue


def _landed(
    title: Line, first: list[Throw], who: Character[Hunter], blow: Blow, dice: Dice, cause: str
) -> Done:
    """Put a blow on a sheet. Everyone hears who is wounded or slain, but not an NPC's numbers."""
    was = who.sheet
    lost_hp, lost_strength = was.hp_now - blow.hp, was.score("strength") - blow.strength
    sheet = was.but(hp=was.hp - lost_hp, strength_lost=was.strength_lost + lost_strength)
    entries: list[Throw | Line] = [*first]
    if lost_hp:
        entries.append(say("hp.lost", who=who, count=lost_hp, hp=sheet.hp, most=sheet.max_hp))
    if lost_strength:
        entries.append(say("blow.strength", who=who, count=lost_strength, left=blow.strength))
    if blow.outcome in ("endured", "wounded"):
        entries.append(_strength_save(who, sheet, dice.rolled[-1]))
    if blow.outcome == "wounded":
        sheet = sheet.but(wounds=(*sheet.wounds, Wound(name=cause)))
    if blow.outcome != "hit":
        entries.append((say if blow.outcome == "soaked" else announce)(f"blow.{blow.outcome}", who=who))
    return done(
        title,
        *entries,
        sheets={who.ref: sheet},
        statuses={who.ref: "dead"} if blow.outcome == "slain" else {},
    )


def _strength_save(who: Character[Hunter], sheet: Hunter, die: Die) -> Throw:
    """The save made inside a blow, read again from its die so that the log can name its outcome."""
    footing = Footing(ability="strength")
    save = footing.save_of(sheet)
    return thrown(who, footing.heading, TypedDice([die.face]).throw(save), footing.notes(sheet))


class Combat(Action):
    rolls = True

    @classmethod
    def barred(cls, scene: Scene[Hunter]) -> str:
        return "" if scene.options.combat else _("This campaign does not use Rushlight’s combat rules.")


class Attack(Combat):
    label = gettext_noop("Attack")
    help = gettext_noop("Our rule, not the book’s: an attack always hits, so roll only for damage.")
    icon = "sword"

    target: Annotated[str, Choices(others)] = Field(
        "", title=gettext_noop("Target"), description=gettext_noop("With none, you just roll the damage")
    )
    weapon: Annotated[str, Choices(weapons)] = Field(BEST, title=gettext_noop("Weapon"))

    @classmethod
    def initial(cls, scene: Scene[Hunter], given: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"target": first_foe(scene), **given}

    def preview(self, scene: Scene[Hunter]) -> Iterable[Line]:
        name, die = _arsenal(scene)[self.weapon]
        yield announce("attack.die", weapon=name, die=die)
        target = scene.character(self.target) if self.target else None
        if target and (scene.narrating or not target.npc):
            blows = chances(strike, die, target.sheet.armour, *_defences(target.sheet))
            wound, death = (
                sum(chance for blow, chance in blows.items() if blow.outcome == outcome)
                for outcome in ("wounded", "slain")
            )
            yield say("attack.risk", who=target, wound=percent(wound), death=percent(death))

    def run(self, scene: Scene[Hunter]) -> Done:
        me, dice = scene.me, scene.dice
        name, die = _arsenal(scene)[self.weapon]
        first = len(dice.rolled)

        def damage(notes: list[Line], *against: Character[Hunter]) -> Throw:
            rolled = dice.rolled[first]
            return thrown(
                me,
                "damage",
                Result("struck", rolled.face, (rolled,)),
                [announce("text", text=name), *notes],
                against,
            )

        if not self.target:
            dice.roll(die, gettext_noop("Damage"))
            return done(announce("attack.loose", who=me), damage([]))
        target = scene.character(self.target)
        armour = target.sheet.armour
        blow = strike(dice, die, armour, *_defences(target.sheet))
        soak = [announce("attack.armour", armour=armour, damage=blow.damage)] if armour else []
        title = announce("attack.made", who=me, other=target)
        return _landed(title, [damage(soak, target)], target, blow, dice, _("Wounded in a fight"))


class TakeDamage(Combat):
    label = gettext_noop("Take damage")
    help = gettext_noop("From a trap, a fall or a foe. What gets past your HP comes off Strength.")
    icon = "heart"

    amount: int = Field(1, title=gettext_noop("Damage"), ge=1, le=999)
    armour: bool = Field(True, title=gettext_noop("Armour helps"))
    wound: Name | None = Field(None, title=gettext_noop("The Wound, if it comes to that"))

    def run(self, scene: Scene[Hunter]) -> Done:
        me = scene.me
        damage = max(self.amount - me.sheet.armour * self.armour, 0)
        blow = suffer(scene.dice, damage, *_defences(me.sheet))
        title = announce("blow.taken", who=me, count=self.amount)
        return _landed(title, [], me, blow, scene.dice, self.wound or _("Badly hurt"))
