"""Attacks both ways, and a fight until someone is knocked out."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from rules.add.rolls import AttackRoll
from rules.add.sheet import Fighter, Hero, HouseRules
from rules.dice import Dice
from rules.enumeration import Spread, chances, spread_of
from rules.npcs.duels import Duel, Wearing, race, wearing
from rules.npcs.forecast import Bar, Forecaster, Outlook, attack, duel_bar, fought
from rules.translation import _, gettext_noop


def _attack(attacker: Fighter, defender: Fighter, rules: HouseRules) -> AttackRoll:
    return AttackRoll(
        attacker=attacker.attacking(), defender=defender.defending(), tie_succeeds=rules.tie_succeeds
    )


def _damage(dice: Dice, roll: AttackRoll) -> int:
    return roll.roll(dice).number


@lru_cache(maxsize=256)
def _wearing(roll: AttackRoll, health: int) -> Wearing:
    damages, total = spread_of(_damage, roll)

    def struck(left: int) -> Spread:
        felled = sum(ways for damage, ways in damages if damage >= left)
        standing = [(left - damage, ways) for damage, ways in damages if damage < left]
        return Spread((*standing, (None, felled)), total)

    return wearing(health, struck)


def _damages(roll: AttackRoll) -> list[tuple[int | None, Fraction]]:
    return list(chances(_damage, roll).items())


def _face(
    member: Fighter, foe: Fighter, agility: tuple[int, int], rules: HouseRules
) -> tuple[Duel, list[Bar]]:
    dealt, taken = _attack(member, foe, rules), _attack(foe, member, rules)
    own, theirs = _wearing(dealt, foe.health), _wearing(taken, member.health)
    duel = race(own, theirs) if agility[0] >= agility[1] else race(theirs, own).swapped
    return duel, [
        attack(_("Attacking"), _damages(dealt)),
        attack(_("Being attacked"), _damages(taken), theirs=True),
    ]


def _labelled(name: str, bars: Iterable[Bar]) -> list[Bar]:
    return [bar._replace(label=f"{name}: {bar.label}") for bar in bars]


def outlook(member: Hero, npc: Hero, rules: HouseRules) -> Outlook:
    agility = member.agility, npc.agility  # a boss's parts act on its turn
    if not npc.parts:
        return fought(*_face(member, npc, agility, rules))
    faced = [(part.name, *_face(member, part, agility, rules)) for part in npc.standing_parts]
    bars = [
        bar for name, duel, own in faced for bar in _labelled(name, [duel_bar(_("One-on-one"), duel), *own])
    ]
    return fought(min((duel for _name, duel, _bars in faced), key=lambda duel: duel.win), bars)


def assumes(npc: Hero, _rules: HouseRules) -> str:
    tactics = _(
        "The higher Agility strikes first, and the hero on a tie. Each attacks once a round with their best "
        "weapon and keeps their standing defence, until one is knocked out. Nobody heals or runs out of mana."
    )
    parts = _("Each part is fought on its own, from the hero’s present Health: the whole boss is harder.")
    return f"{tactics} {parts}" if npc.parts else tactics


FORECASTER = Forecaster[Hero](
    outlook=outlook,
    aim=lambda npc, rules: _("beat its toughest part alone") if npc.parts else _("win a one-on-one"),
    assumes=assumes,
    outcomes=(gettext_noop("Win"), gettext_noop("Stalemate"), gettext_noop("Lose")),
    down=lambda sheet: sheet.out,
)
