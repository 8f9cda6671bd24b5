"""A result from a random table becomes an item, or a detail of an NPC."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.core.audience import NARRATORS
from campaigns.core.models import Role, Thing
from campaigns.core.panels import form_panel
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write, who
from campaigns.tables.results import Use, register_use, result_at
from characters.scenes import action_named, scene_for
from characters.storage import ACTIVE, AWAY, BOTH, NPC, Details, in_play
from rules.errors import Refusal
from rules.npcs.persona import Persona
from rules.records import announce
from rules.translation import gettext_noop
from rules.values import Value
from rules.web.reading import submitted

LONGEST_ITEM_NAME = 120
MOST_NPCS = 200
PLACES = {
    "notes": gettext_noop("Add to their notes"),
    "description": gettext_noop("Add to what others see"),
    "look": gettext_noop("Make it their look"),
    "manner": gettext_noop("Make it their manner"),
    "want": gettext_noop("Make it what they want"),
    "role": gettext_noop("Make it their role"),
}

register_use(
    Use(
        label=gettext_noop("An item"),
        icon="chest",
        link=lambda viewer, result: viewer.link("result_holders", result.number),
    )
)
register_use(
    Use(
        label=gettext_noop("An NPC’s detail"),
        icon="skull",
        need=Role.NARRATOR,
        link=lambda viewer, result: viewer.link("result_detail", result.number),
    )
)


class Detail(Value):
    npc: str = Field(title=gettext_noop("NPC"), min_length=1)
    place: str = "notes"
    text: str = Field(title=gettext_noop("Detail"), min_length=1)


@page(Role.PLAYER)
def holders(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    result = result_at(viewer, number)
    things = [thing for thing in in_play(viewer.campaign) if viewer.may_edit(thing)]
    if len(things) == 1:
        return _item_form(viewer, things[0], number)
    return show(viewer, "tables/holders.html", result=result, things=things)


@page(Role.PLAYER)
def item(request: HttpRequest, viewer: Viewer, number: int, ref: str) -> HttpResponse:
    return _item_form(viewer, viewer.editable(ref, *BOTH), number)


def _item_form(viewer: Viewer, thing: Thing, number: int) -> HttpResponse:
    name, text = result_at(viewer, number).split(LONGEST_ITEM_NAME)
    action, scene = action_named(viewer, "add_item", thing), scene_for(viewer, thing)
    return form_panel(
        viewer,
        f"{_(action.label)} · {thing.name}",
        viewer.link("do", thing.ref, "add_item"),
        action,
        action.initial(scene, {"item": {"name": name, "text": text}}),
        scene=scene,
        submit=_(action.label),
    )


def _npcs(viewer: Viewer) -> QuerySet[Thing]:
    """Those in play first, and the newest first among them."""
    return viewer.things(NPC).filter(status__in=(ACTIVE, AWAY)).order_by("status", "-pk").only("ref", "name")


@page(Role.NARRATOR)
def detail(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    places = [(place, _(label)) for place, label in PLACES.items()]
    return show(
        viewer,
        "tables/detail.html",
        result=result_at(viewer, number),
        npcs=_npcs(viewer)[:MOST_NPCS],
        places=places,
    )


@change(Role.NARRATOR)
def add_detail(request: HttpRequest, write: Write) -> None:
    new = submitted(Detail, request.POST)
    if new.place not in PLACES:
        raise Refusal(_("Choose where the detail goes."), "place")
    thing = write.viewer.thing(new.npc, NPC)
    if new.place in Persona.model_fields:
        persona = Persona.checked({**thing.data.get("persona", {}), new.place: new.text})
        data = {**thing.data, "persona": persona.stored()}
    else:
        data = {**thing.data, new.place: f"{thing.data.get(new.place, '')}\n\n{new.text}".strip()}
    Details.checked(data)
    write.update(thing, data=data)
    write.log("character.noted", announce("character.noted", who=who(thing)), audience=NARRATORS)


in_campaign = [
    path("tables/results/<int:number>/item/", holders, name="result_holders"),
    path("tables/results/<int:number>/item/<slug:ref>/", item, name="result_item"),
    path("tables/results/<int:number>/detail/", detail, name="result_detail"),
    path("tables/results/detail/", add_detail, name="add_npc_detail"),
]
