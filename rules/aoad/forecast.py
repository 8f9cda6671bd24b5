"""Contests ability by ability, and a conflict fought until someone is Injured."""

from collections import defaultdict
from fractions import Fraction
from typing import Any

from rules.aoad.rolls import AbilityRoll, ContestRoll, DamageRoll
from rules.aoad.sheet import ABILITIES, Adventurer
from rules.aoad.words import WORDS
from rules.npcs.duels import settle
from rules.npcs.forecast import Bar, Forecaster, Outlook, contest, fought
from rules.translation import _, gettext_noop

Sizes = tuple[int, ...]  # smallest first


def _contest(label: str, own: int, theirs: int, **lean: bool) -> Bar:
    rolls = AbilityRoll.checked({"die": own}), AbilityRoll.checked({"die": theirs, **lean})
    return contest(label, ContestRoll(contestants=rolls).odds())


def _damaged(sizes: Sizes) -> list[tuple[Sizes | None, Fraction]]:
    """What one step of Damage to the smallest die leaves; None is an Injury."""
    return [
        (None if outcome == "injured" or not size else (size, *sizes[1:]), chance)
        for (outcome, size), chance in DamageRoll.checked({"die": sizes[0]}).odds().items()
    ]


def _round(state: tuple[Sizes, Sizes]) -> dict[Any, Fraction]:
    own, theirs = state
    odds = _contest("", own[-1], theirs[-1])
    after: dict[Any, Fraction] = defaultdict(Fraction, {state: odds.even})
    for sizes, chance in _damaged(theirs):
        after[(own, sizes) if sizes else True] += odds.good * chance
    for sizes, chance in _damaged(own):
        after[(sizes, theirs) if sizes else False] += odds.bad * chance
    return after


def _sizes(sheet: Adventurer) -> Sizes:
    return tuple(sorted(ability.current for ability in sheet.abilities.values()))


def outlook(member: Adventurer, npc: Adventurer, _options: Any) -> Outlook:
    own, theirs = _sizes(member), _sizes(npc)
    bars = [
        _contest(_(WORDS[name]), member.ability(name).current, npc.ability(name).current)
        for name in ABILITIES
    ]
    if npc.strengths:
        bars.append(_contest(_("Largest dice, against a strength"), own[-1], theirs[-1], advantage=True))
    if npc.weaknesses:
        bars.append(_contest(_("Largest dice, using a weakness"), own[-1], theirs[-1], disadvantage=True))
    return fought(settle((own, theirs), _round), bars)


FORECASTER = Forecaster[Adventurer](
    outlook=outlook,
    aim=lambda npc, options: _("win a one-on-one"),
    assumes=lambda npc, options: _(
        "Each round both roll their largest die, with no advantage. The winner damages the loser’s "
        "smallest die, and the first Injury ends it."
    ),
    outcomes=(gettext_noop("Win"), gettext_noop("Draw"), gettext_noop("Lose")),
    down=lambda sheet: bool(sheet.injuries),
)
