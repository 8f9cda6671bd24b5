from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.core.models import Role, Thing
from campaigns.core.viewer import Viewer
from campaigns.live.regions import region, region_html
from characters.encounters.encounter import ENCOUNTER, ENDED, PREPARED, Encounter, shown_running
from characters.encounters.order import Combatant, Order
from characters.storage import ACTIVE, AWAY, BOTH, NPC, sheet_of, shown_in_play
from characters.workshop.shelves import profile_in
from rules.npcs import ladder_of

ON_THE_SCREEN = 3  # prepared encounters that get a button of their own
MOST_ENDED = 10


class Turn(NamedTuple):
    """What templates are given of a combatant."""

    thing: Thing
    hidden: bool
    out: bool
    waiting: bool
    up: bool
    round: int
    initiative: int | None
    conditions: list[str]


def shown_order(viewer: Viewer) -> Order | None:
    """For anyone but a narrator, the hidden are not in it."""
    if not (thing := shown_running(viewer.campaign)):
        return None
    order = Order.of(viewer, Encounter.checked(thing.data), shown_in_play(viewer.campaign))
    return order if viewer.narrates else order.public


def turn_of(viewer: Viewer, order: Order, combatant: Combatant) -> Turn:
    thing, rank = combatant.thing, combatant.place.rank
    is_open = viewer.sees_inside(thing)
    return Turn(
        thing,
        combatant.hidden,
        combatant.out,
        combatant in order.waiting,
        combatant in order.up,
        order.due(combatant),
        rank[0] if rank and is_open else None,
        [each.name for each in sheet_of(viewer.campaign, thing).conditions] if is_open else [],
    )


def prepared(viewer: Viewer) -> QuerySet[Thing]:
    return viewer.things(ENCOUNTER).filter(status=PREPARED).order_by("pk")


@region("ready", ENCOUNTER, need=Role.NARRATOR, cast=False)
def ready(viewer: Viewer, argument: str) -> str:
    """Apart from the order of turns, so that a change to a sheet does not render it again."""
    return viewer.html("encounters/ready.html", plans=viewer.some(ENCOUNTER, PREPARED, most=ON_THE_SCREEN))


@region("encounter", ENCOUNTER, *BOTH)
def encounter(viewer: Viewer, argument: str) -> str:
    runs = viewer.narrates and viewer.may_write
    if not (order := shown_order(viewer)):
        return region_html(viewer, "ready") if runs else ""
    turns = [turn_of(viewer, order, each) for each in order.combatants]
    return viewer.html(
        "encounters/order.html",
        round=order.round,
        turns=turns,
        in_turns=order.in_turns,
        now=next((turn for turn in turns if turn.up), None) if order.in_turns else None,
        runs=runs,
    )


@region("turn", ENCOUNTER, *BOTH)
def turn(viewer: Viewer, argument: str) -> str:
    order = shown_order(viewer) if viewer.plays and not viewer.campaign.archived else None
    own = [each for each in order.public.up if each.thing.owner == viewer.seat.ref] if order else []
    if not order or not own:
        return ""
    return viewer.html("encounters/turn.html", turn=turn_of(viewer, order, own[0]), in_turns=order.in_turns)


def _foes(viewer: Viewer, plans: list[Thing]) -> dict[str, list[Thing]]:
    refs = {ref for plan in plans for ref in plan.data["foes"]}
    npcs = list(viewer.things(NPC).filter(ref__in=refs, status__in=(ACTIVE, AWAY)).order_by("pk"))
    return {plan.ref: [npc for npc in npcs if npc.ref in plan.data["foes"]] for plan in plans}


@region("encounters", ENCOUNTER, need=Role.NARRATOR)
def encounters(viewer: Viewer, argument: str) -> str:
    ended = viewer.things(ENCOUNTER).filter(status=ENDED, data__foes__0__isnull=False).order_by("-version")
    plans = [*prepared(viewer), *ended[:MOST_ENDED]]
    foes = _foes(viewer, plans)
    rows = [(plan, foes[plan.ref]) for plan in plans]
    return viewer.html("encounters/list.html", rows=rows, running=shown_running(viewer.campaign))


@region("plan", ENCOUNTER, NPC, need=Role.NARRATOR)
def plan(viewer: Viewer, ref: str) -> str:
    thing = viewer.thing(ref, ENCOUNTER)
    has_ladder = ladder_of(viewer.campaign.system) is not None
    foes: list[tuple[Thing, Any]] = [
        (npc, profile_in(viewer, npc).match.label if has_ladder else "")
        for npc in _foes(viewer, [thing])[ref]
    ]
    return viewer.html("encounters/plan.html", thing=thing, plan=Encounter.checked(thing.data), foes=foes)
