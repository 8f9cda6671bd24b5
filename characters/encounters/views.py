"""Running an encounter from the screen."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write
from characters.encounters import running, turns
from characters.encounters.encounter import ENCOUNTER, shown_running
from characters.encounters.order import Order
from characters.encounters.preparing import MOST_OFFERED
from characters.encounters.regions import prepared, shown_order, turn_of
from characters.sheets.figure import Figure
from characters.storage import AWAY, BOTH, NPC, shown_in_play
from rules.errors import Refusal


def _order(viewer: Viewer) -> Order:
    if not (order := shown_order(viewer)):
        raise Refusal(_("No encounter is running."))
    return order


@page(Role.NARRATOR)
def panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Starts an encounter or, while one runs, lets others join it."""
    playing = shown_in_play(viewer.campaign)
    if not (thing := shown_running(viewer.campaign)):
        title = _("Start an encounter")
        return show(viewer, "encounters/start.html", title=title, things=playing, plans=prepared(viewer))
    inside = [each.thing for each in _order(viewer).combatants]
    away = viewer.things(NPC).filter(status=AWAY).order_by("-pk").defer("data")[:MOST_OFFERED]
    things = [*(each for each in playing if each not in inside), *away]
    return show(viewer, "encounters/join.html", title=thing.name, notes=thing.data["notes"], things=things)


@page(Role.NARRATOR)
def combatant(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    order = _order(viewer)
    found = order.find(ref)
    figure = Figure(viewer, found.thing)
    return show(
        viewer,
        "encounters/combatant.html",
        title=found.thing.name,
        turn=turn_of(viewer, order, found),
        down=found.place.down,
        in_turns=order.in_turns,
        figure=figure,
        thing=found.thing,
        conditions=figure.scene.me.sheet.conditions,
    )


@change(Role.NARRATOR)
def start_now(request: HttpRequest, write: Write) -> None:
    running.start_now(write, request.POST.getlist("who"), request.POST.getlist("first"))


@change(Role.NARRATOR)
def start(request: HttpRequest, write: Write, ref: str) -> str | None:
    running.start_prepared(write, write.viewer.thing(ref, ENCOUNTER))
    return None if "stay" in request.POST else write.viewer.link("table")


@change(Role.NARRATOR)
def join(request: HttpRequest, write: Write) -> None:
    newcomer = write.viewer.thing(request.POST.get("who", ""), *BOTH)
    running.join(write, newcomer, "first" in request.POST)


@change(Role.NARRATOR)
def leave(request: HttpRequest, write: Write, ref: str) -> None:
    running.leave(write, ref)


@change(Role.NARRATOR)
def defeat(request: HttpRequest, write: Write, ref: str) -> None:
    running.set_down(write, ref, "up" not in request.POST)


@change(Role.NARRATOR)
def end(request: HttpRequest, write: Write) -> None:
    running.end(write)


@change(Role.PLAYER)
def end_turn(request: HttpRequest, write: Write, ref: str) -> None:
    turns.end_turn(write, write.viewer.editable(ref, *BOTH), request.POST.get("round", ""))


@change(Role.NARRATOR)
def give_turn_back(request: HttpRequest, write: Write, ref: str) -> None:
    turns.give_turn_back(write, ref)


@change(Role.NARRATOR)
def next_round(request: HttpRequest, write: Write) -> None:
    turns.next_round(write, request.POST.get("round", ""))


@change(Role.NARRATOR)
def move(request: HttpRequest, write: Write, ref: str) -> None:
    turns.move(write, ref, "later" in request.POST)
