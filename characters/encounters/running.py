"""Starting an encounter, those who join and leave it, and ending it."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from campaigns.core.audience import EVERYONE, NARRATORS
from campaigns.core.models import Thing
from campaigns.core.write import Write, who
from characters.encounters.encounter import ENCOUNTER, ENDED, RUNNING, Encounter, Place, running, save
from characters.encounters.turns import freshen, under_way
from characters.scenes import scene_for
from characters.storage import ACTIVE, AWAY, CHARACTER, NPC, in_play
from rules.errors import Refusal
from rules.finds import rolling_for
from rules.records import Line, Record, Throw, announce
from rules.values import replaced, without


def _place(write: Write, thing: Thing, first: bool) -> tuple[Place, list[Throw]]:
    initiative = write.campaign.game.initiative
    if not initiative:
        return Place(id=thing.ref), []
    with rolling_for(thing.name):
        throw, rank = initiative(scene_for(write.viewer, thing, write.dice), first)
    return Place(id=thing.ref, rank=tuple(map(int, rank))), [throw] if throw.dice else []


def _no_other(write: Write) -> None:
    if running(write.campaign):
        raise Refusal(_("Another encounter is running. End it first."))


def _begin(write: Write, thing: Thing, cast: Sequence[Thing], first: Collection[str]) -> None:
    known = [each for each in cast if each.audience == EVERYONE]
    if not known:
        raise Refusal(_("An encounter needs a character, or an NPC whom the players have met."))
    placed = [_place(write, each, each.ref in first) for each in cast]
    placed.sort(key=lambda pair: pair[0].rank, reverse=True)
    save(
        write, thing, Encounter.checked(thing.data).but(round=1, places=[place for place, _throws in placed])
    )
    for each in cast:
        freshen(write, each)
    throws = [throw for _place, own in placed for throw in own]
    unseen = [who(each) for each in cast if each not in known]
    lines = [announce("encounter.with", who=list(map(who, known)))]
    lines += [announce("encounter.unseen", who=unseen)] if unseen else []
    write.secret = False
    event = write.log(
        "encounter.started", Record(title=announce("encounter.started"), entries=(*throws, *lines))
    )
    # Dice that only hidden foes rolled must not mark the entry as a roll.
    event.rolled = any(throw.who == each.ref for throw in throws for each in known)
    event.real_dice &= event.rolled


def start_now(write: Write, refs: Collection[str], first: Collection[str]) -> None:
    """With these, or with whoever is in play."""
    _no_other(write)
    cast = [each for each in in_play(write.campaign) if not refs or each.ref in refs]
    data = Encounter().stored()
    thing = write.create(ENCOUNTER, _("Encounter"), audience=NARRATORS, status=RUNNING, data=data)
    _begin(write, thing, cast, first)


def start_prepared(write: Write, thing: Thing) -> None:
    """With the party and its hirelings. Foes that were put away come into play."""
    _no_other(write)
    plan = Encounter.checked(thing.data)
    party = [each for each in in_play(write.campaign) if each.kind == CHARACTER or each.owner]
    npcs = write.viewer.things(NPC).filter(ref__in=plan.foes, status__in=(ACTIVE, AWAY)).order_by("pk")
    foes = [each for each in npcs if each not in party]
    for foe in foes:
        write.update(foe, status=ACTIVE, audience=EVERYONE if plan.reveal else foe.audience)
    write.update(thing, status=RUNNING)
    first = {"party": party, "foes": foes}.get(plan.first, [])
    _begin(write, thing, [*party, *foes], {each.ref for each in first})


def join(write: Write, newcomer: Thing, first: bool) -> None:
    """Someone whose place in the order has gone by waits for the next round."""
    thing, order = under_way(write)
    if newcomer.status not in (ACTIVE, AWAY):
        raise Refusal(_("{name} has left the story.").format(name=newcomer.name))
    if any(each.thing == newcomer for each in order.combatants):
        raise Refusal(_("{name} is already taking part.").format(name=newcomer.name))
    write.update(newcomer, status=ACTIVE)
    place, throws = _place(write, newcomer, first)
    places = list(without(order.encounter.places, newcomer.ref))
    # Hidden foes that the narrator has moved must not decide where a known newcomer stands.
    peers = (order if newcomer.audience != EVERYONE else order.public).combatants
    slower = next((each.place for each in peers if each.place.rank < place.rank), None)
    at = places.index(slower) if slower else len(places)
    passed = order.in_turns and any(
        each.place in places[at:] for each in peers if each.place.acted >= order.round
    )
    places.insert(at, place.but(acted=order.round - (not passed)))
    save(write, thing, order.encounter.but(round=order.round, places=places))
    freshen(write, newcomer)
    title = announce("encounter.joined", who=who(newcomer))
    write.log("encounter.joined", Record(title=title, entries=tuple(throws)))


def leave(write: Write, ref: str) -> None:
    thing, order = under_way(write)
    line = announce("encounter.left", who=who(order.find(ref).thing))
    save(write, thing, order.encounter.but(round=order.round, places=without(order.encounter.places, ref)))
    write.log("encounter.left", line)


def set_down(write: Write, ref: str, down: bool) -> None:
    thing, order = under_way(write)
    combatant = order.find(ref)
    if combatant.place.down != down:
        places = replaced(order.encounter.places, combatant.place.but(down=down))
        save(write, thing, order.encounter.but(round=order.round, places=places))
        write.log(
            "encounter.down", announce("encounter.down" if down else "encounter.up", who=who(combatant.thing))
        )


def end(write: Write) -> None:
    """Defeated NPCs are put away, unless they are hirelings."""
    thing, order = under_way(write)
    beaten = [each.thing for each in order.combatants if each.out and each.thing.kind == NPC]
    lines: list[Line] = []
    for npc in beaten:
        if not npc.owner:
            write.update(npc, status=AWAY)
            lines += [announce("encounter.down", who=who(npc))] if npc.audience == EVERYONE else []
    for each in order.combatants:
        freshen(write, each.thing)
    write.update(thing, status=ENDED)
    title = announce("encounter.ended", count=order.round)
    write.log("encounter.ended", Record(title=title, entries=tuple(lines)))
