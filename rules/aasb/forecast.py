"""Opposed saves and, under our combat rules, a fight until someone is Wounded."""

from rules.aasb.blows import strike
from rules.aasb.rolls import OpposedRoll, RivalSave
from rules.aasb.sheet import ABILITIES, Ability, HouseRules, Hunter
from rules.aasb.words import WORDS
from rules.dice import Dice
from rules.enumeration import chances, spread_of
from rules.npcs.duels import Wearing, race, wearing
from rules.npcs.forecast import Bar, Forecaster, Outlook, attack, contest, fought
from rules.translation import _, gettext_noop

Vitals = tuple[int, int]  # HP and Strength


def _opposed(member: Hunter, npc: Hunter, ability: Ability) -> Bar:
    saves = tuple(RivalSave(**dict(sheet.save(ability))) for sheet in (member, npc))
    return contest(_(WORDS[ability]), OpposedRoll(contestants=saves).odds())


def _vitals(sheet: Hunter) -> Vitals:
    return sheet.hp_now, sheet.score("strength")


def _struck(dice: Dice, die: int, armour: int, vitals: Vitals, fatigue: int) -> Vitals | None:
    blow = strike(dice, die, armour, *vitals, fatigue)
    return None if blow.outcome in ("wounded", "slain") else (blow.hp, blow.strength)


def _wearing(attacker: Hunter, victim: Hunter) -> Wearing:
    die, armour = attacker.damage_die, victim.armour
    return wearing(_vitals(victim), lambda vitals: spread_of(_struck, die, armour, vitals, victim.fatigue))


def _attack(label: str, attacker: Hunter, victim: Hunter, theirs: bool = False) -> Bar:
    blows = chances(strike, attacker.damage_die, victim.armour, *_vitals(victim), victim.fatigue)
    return attack(label, [(blow.damage, chance) for blow, chance in blows.items()], theirs)


def outlook(member: Hunter, npc: Hunter, rules: HouseRules) -> Outlook:
    saves = [_opposed(member, npc, ability) for ability in ABILITIES]
    if not rules.combat:
        return Outlook(max(saves, key=lambda bar: bar.good), tuple(saves))
    attacks = [_attack(_("Attacking"), member, npc), _attack(_("Being attacked"), npc, member, theirs=True)]
    return fought(race(_wearing(member, npc), _wearing(npc, member)), saves + attacks)


def assumes(_npc: Hunter, rules: HouseRules) -> str:
    saves = _("Both save with the same ability, less Fatigue, and no background helps.")
    fight = _(
        "In a fight the character strikes first. Each attacks once a round with their best weapon, until one "
        "takes a Wound or dies."
    )
    return f"{saves} {fight}" if rules.combat else saves


FORECASTER = Forecaster[Hunter](
    outlook=outlook,
    aim=lambda npc, rules: _("win a one-on-one") if rules.combat else _("win their best opposed save"),
    assumes=assumes,
    outcomes=(gettext_noop("Win"), gettext_noop("Stalemate"), gettext_noop("Lose")),
    down=lambda sheet: not sheet.score("strength"),
)
