"""Whose turn it is.

The round and the players' marker are worked out from the known characters alone, so nothing that a hidden
foe does, or has yet to do, can move or hold them. A hidden foe's turn falls due on the narrator's screen.
"""

from dataclasses import dataclass
from functools import cached_property

from django.http import Http404

from campaigns.core.audience import EVERYONE
from campaigns.core.models import Thing
from campaigns.core.viewer import Viewer
from characters.encounters.encounter import Encounter, Place
from characters.scenes import character_of


@dataclass(frozen=True)
class Combatant:
    place: Place
    thing: Thing
    out: bool

    @property
    def hidden(self) -> bool:
        return self.thing.audience != EVERYONE


@dataclass(frozen=True)
class Order:
    encounter: Encounter
    combatants: list[Combatant]
    in_turns: bool  # otherwise anyone who has not acted may

    @classmethod
    def of(cls, viewer: Viewer, encounter: Encounter, playing: list[Thing]) -> Order:
        """The dead, the retired and those put away are not `playing`, and so drop out."""
        game, things = viewer.campaign.game, {thing.ref: thing for thing in playing}
        combatants = [
            Combatant(place, thing, place.down or game.is_out(character_of(viewer, thing)))
            for place in encounter.places
            if (thing := things.get(place.id))
        ]
        return cls(encounter, combatants, game.initiative is not None)

    @property
    def public(self) -> Order:
        return Order(self.encounter, [each for each in self.combatants if not each.hidden], self.in_turns)

    @cached_property
    def round(self) -> int:
        acted = [each.place.acted for each in self.combatants if not each.hidden and not each.out]
        return max(self.encounter.round, min(acted, default=0) + 1)

    def due(self, combatant: Combatant) -> int:
        """The round of their next turn. A hidden foe may still owe the last round's."""
        return max(combatant.place.acted + 1, self.round - combatant.hidden)

    @cached_property
    def waiting(self) -> list[Combatant]:
        standing = (each for each in self.combatants if not each.out and self.due(each) <= self.round)
        return sorted(standing, key=self.due)

    @property
    def up(self) -> list[Combatant]:
        """Those who may act now."""
        return self.waiting[:1] if self.in_turns else self.waiting

    def find(self, ref: str) -> Combatant:
        for combatant in self.combatants:
            if combatant.thing.ref == ref:
                return combatant
        raise Http404
