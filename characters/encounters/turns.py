"""Turns and rounds. Only narrators get a log entry for each turn, so that they can undo one."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from campaigns.core.audience import NARRATORS
from campaigns.core.models import Thing
from campaigns.core.write import Write, who
from characters.encounters.encounter import Encounter, Place, running, save
from characters.encounters.order import Combatant, Order
from characters.storage import in_play, sheet_of
from rules.errors import Refusal
from rules.records import Line, announce
from rules.values import replaced


def under_way(write: Write) -> tuple[Thing, Order]:
    if not (thing := running(write.campaign)):
        raise Refusal(_("No encounter is running."))
    return thing, Order.of(write.viewer, Encounter.checked(thing.data), in_play(write.campaign))


def freshen(write: Write, thing: Thing) -> None:
    """Clear whatever the game keeps for one turn only."""
    sheet = sheet_of(write.campaign, thing)
    if (fresh := write.campaign.game.fresh_turn(sheet)) != sheet:
        write.update(thing, data={**thing.data, "sheet": fresh.stored()})


def _carry_on(
    write: Write, thing: Thing, order: Order, changed: Iterable[Place], line: Line, at_least: int = 1
) -> None:
    places = order.encounter.places
    for place in changed:
        places = replaced(places, place)
    encounter = order.encounter.but(round=max(order.round, at_least), places=places)
    after = Order.of(write.viewer, encounter, [each.thing for each in order.combatants])
    save(write, thing, encounter.but(round=after.round))
    were_up = [each.thing for each in order.public.up]
    for each in after.public.up:
        if each.thing not in were_up:
            freshen(write, each.thing)
    write.log("encounter.turn", line, audience=NARRATORS)
    if after.round > order.round:
        write.log("encounter.round", announce("encounter.round", round=after.round))


def _passed_over(order: Order, combatant: Combatant) -> list[Place]:
    """Those out of the fight whose turn has gone by, so that one who gets up waits for the next round."""
    if combatant.hidden or not order.in_turns:
        return []
    earlier = order.combatants[: order.combatants.index(combatant)]
    return [each.place.but(acted=order.round) for each in earlier if each.out]


def end_turn(write: Write, character: Thing, round: str) -> None:
    """`round` is the one that the page showed, so that a late or second tap ends no other turn."""
    thing, order = under_way(write)
    combatant = order.find(character.ref)
    if combatant not in order.waiting or round != str(order.due(combatant)):
        raise Refusal(_("That turn is already over."))
    if not write.viewer.narrates and combatant not in order.public.up:
        raise PermissionDenied(_("It is not {name}’s turn yet.").format(name=character.name))
    freshen(write, combatant.thing)
    changed = [*_passed_over(order, combatant), combatant.place.but(acted=order.due(combatant))]
    _carry_on(write, thing, order, changed, announce("encounter.acted", who=who(character)))


def give_turn_back(write: Write, ref: str) -> None:
    thing, order = under_way(write)
    combatant = order.find(ref)
    changed = [combatant.place.but(acted=order.round - 1)]
    _carry_on(write, thing, order, changed, announce("encounter.again", who=who(combatant.thing)))


def next_round(write: Write, round: str) -> None:
    thing, order = under_way(write)
    if round != str(order.round):
        raise Refusal(_("That round is already over."))
    for each in order.up:
        freshen(write, each.thing)
    changed = [each.place.but(acted=order.round) for each in order.combatants]
    line = announce("encounter.skipped", round=order.round)
    _carry_on(write, thing, order, changed, line, at_least=order.round + 1)


def move(write: Write, ref: str, later: bool) -> None:
    """Change places with a neighbour."""
    thing, order = under_way(write)
    combatant = order.find(ref)
    to = order.combatants.index(combatant) + (1 if later else -1)
    if not 0 <= to < len(order.combatants):
        raise Refusal(_("They are last already.") if later else _("They are first already."))
    places = list(order.encounter.places)
    here, there = places.index(combatant.place), places.index(order.combatants[to].place)
    places[here], places[there] = places[there], places[here]
    save(write, thing, order.encounter.but(round=order.round, places=places))
    write.log("encounter.turn", announce("encounter.moved", who=who(combatant.thing)), audience=NARRATORS)
