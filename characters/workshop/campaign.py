"""A campaign's own NPCs: putting them there, listing them, and what narrators see on their sheets."""

import re
from collections.abc import Iterable
from typing import Literal

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect
from pydantic import Field

from campaigns.core.audience import NARRATORS
from campaigns.core.edits import edits_in
from campaigns.core.models import Role, Thing
from campaigns.core.panels import form_panel
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, tap_key, writing_for
from campaigns.core.write import Write, who
from characters.storage import ACTIVE, NPC
from characters.workshop.bench import Bench
from characters.workshop.designs import Design
from characters.workshop.making import LARGEST_GROUP
from characters.workshop.models import Creature
from characters.workshop.placing import place
from characters.workshop.shelves import Filter, campaign_page, profile_in
from rules.npcs import Persona, moved
from rules.records import announce, term
from rules.translation import gettext_noop
from rules.values import Value, Words
from rules.web.reading import submitted


class Copies(Value):
    copies: int = Field(1, title=gettext_noop("How many"), ge=1, le=LARGEST_GROUP)


class Placement(Copies):
    status: Literal["active", "away"] = "active"


class Portrayal(Value):
    role: Words = Field("", title=gettext_noop("Role"))
    want: Words = Field("", title=gettext_noop("Wants"))
    manner: Words = Field("", title=gettext_noop("Manner"))


def _placed(
    request: HttpRequest, viewer: Viewer, creatures: Iterable[Creature], asked: Placement
) -> HttpResponse:
    designs = [Design.checked(creature.data) for creature in creatures]
    with writing_for(request, viewer) as write:
        things = place(write, designs, asked.status, asked.copies)
    lead = _("In play, hidden:") if asked.status == ACTIVE else _("Kept for later:")
    return Bench.at(viewer).show("workshop/placed.html", lead=lead, things=things)


@page(Role.NARRATOR, methods=("POST",))
def place_one(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    return _placed(request, viewer, [Bench.at(viewer).bestiary.get(ref)], submitted(Placement, request.POST))


@page(Role.NARRATOR, methods=("POST",))
def place_group(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    group = Bench.at(viewer).bestiary.batch(request.POST.get("batch", ""))
    return _placed(request, viewer, group, submitted(Placement, request.POST).but(copies=1))


@page(Role.NARRATOR, cache=True)
def npcs(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    statuses = {"active": _("In play"), "away": _("Put away"), "dead": _("Dead")}
    return Bench.at(viewer).show("workshop/npcs.html", wanted=Filter.read(request.GET), statuses=statuses)


@page(Role.NARRATOR)
def cards(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    one = request.GET.get("ref")
    things = [viewer.thing(one, NPC)] if one else campaign_page(viewer, Filter.read(request.GET))
    return Bench.at(viewer).show(
        "workshop/cards.html", profiles=[profile_in(viewer, each) for each in things]
    )


def _pattern(viewer: Viewer, thing: Thing) -> Design:
    """The NPC as it was before play wore it down."""
    design, bench = Design.of_thing(thing), Bench.at(viewer)
    persona = Persona.checked({**dict(design.persona), "look": design.persona.look[:300]})
    sheet = bench.game.sheet.checked(bench.ladder.fresh(design.sheet)).stored()
    return Design(name=thing.name[:120], persona=persona, sheet=sheet, notes=design.notes)


@page(Role.NARRATOR)
def copy_form(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    return form_panel(
        viewer,
        viewer.thing(ref, NPC).name,
        viewer.link("copy_npc", ref),
        Copies,
        help=_("Copies are numbered, unhurt and hidden."),
        submit=_("Put copies in play"),
    )


@change(Role.NARRATOR)
def copy(request: HttpRequest, write: Write, ref: str) -> None:
    design = _pattern(write.viewer, write.viewer.thing(ref, NPC))
    stem = re.sub(r" \d{1,3}$", "", design.name)  # a copy of Wolf 2 is Wolf 3
    place(write, [design.but(name=stem)], copies=submitted(Copies, request.POST).copies)


@page(Role.NARRATOR, methods=("POST",))
def save_to_bestiary(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponseBase:
    design, bench = _pattern(viewer, viewer.thing(ref, NPC)), Bench.at(viewer)
    creature = bench.bestiary.add([design], tap_key(request), kept=True)[0]
    return HttpResponseClientRedirect(bench.link("creature", creature.ref))


@change(Role.NARRATOR)
def move(request: HttpRequest, write: Write, ref: str) -> None:
    thing = write.viewer.thing(ref, NPC)
    profile = profile_in(write.viewer, thing)
    rung = profile.ladder.rung(request.POST.get("rung", ""))
    sheet = moved(write.campaign.system, profile.npc, rung.key, write.dice).sheet
    write.update(thing, data={**thing.data, "sheet": sheet.stored()})
    write.log("npc.moved", announce("npc.moved", who=who(thing), rung=term(rung.title)), audience=NARRATORS)


def _portrayal_of(thing: Thing) -> dict[str, str]:
    return {name: thing.data["persona"].get(name, "") for name in Portrayal.model_fields}


@page(Role.NARRATOR)
def portrayal_form(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    thing = viewer.thing(ref, NPC)
    was = _portrayal_of(thing)
    link = viewer.link("portray_npc", ref)
    return form_panel(viewer, thing.name, link, Portrayal, was, opened_with=was)


@change(Role.NARRATOR)
def portray(request: HttpRequest, write: Write, ref: str) -> None:
    thing = write.viewer.thing(ref, NPC)
    typed = submitted(Portrayal, request.POST).stored()
    if new := edits_in(request.POST, typed, _portrayal_of(thing)):
        write.update(thing, data={**thing.data, "persona": {**thing.data["persona"], **new}})
        write.log("character.noted", announce("character.noted", who=who(thing)), audience=NARRATORS)
