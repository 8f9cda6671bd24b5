"""Checks and unarmed attacks. The rules we have never say how much damage ends a fight."""

from fractions import Fraction
from typing import Any

from rules.adventure.rolls import CheckRoll, UnarmedRoll
from rules.adventure.sheet import Adventurer
from rules.npcs.forecast import Bar, Forecaster, Outlook, attack, values
from rules.translation import _, gettext_noop


def _check(own: Adventurer, other: Adventurer) -> Fraction:
    return CheckRoll(attribute=own.adventure, opposition=other.adventure).chance_of("success")


def _unarmed(label: str, own: Adventurer, other: Adventurer, theirs: bool = False) -> Bar:
    return attack(label, values(UnarmedRoll(adventure=own.adventure, armor=other.armor).odds()), theirs)


def outlook(member: Adventurer, npc: Adventurer, _options: Any) -> Outlook:
    bars = (
        Bar(_("Sneaking past"), _check(member, npc)),
        Bar(_("Noticing it sneak"), 1 - _check(npc, member)),
        _unarmed(_("Attacking"), member, npc),
        _unarmed(_("Being attacked"), npc, member, theirs=True),
    )
    return Outlook(bars[0], bars)


FORECASTER = Forecaster[Adventurer](
    outlook=outlook,
    aim=lambda npc, options: _("pass an Adventure check against it"),
    assumes=lambda npc, options: _(
        "Attacks are unarmed. The rules we have do not say when a fight ends, so none is forecast."
    ),
    outcomes=(gettext_noop("Success"), "", gettext_noop("Failure")),
)
