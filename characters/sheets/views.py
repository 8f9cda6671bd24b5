"""The sheet's page, and what can be done to a character in any game."""

import json
from typing import Literal

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from django_htmx.http import retarget
from pydantic import Field

from campaigns.core.audience import NARRATORS, audience_of
from campaigns.core.edits import edits_in
from campaigns.core.models import Role, Thing
from campaigns.core.text import digest_of
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, reply, show, writing_for
from campaigns.core.write import Write, who
from campaigns.live.frames import show_framed
from characters import roster
from characters.scenes import scene_for
from characters.sheets.by_hand import set_by_hand, sheet_controls, wording
from characters.sheets.figure import Figure
from characters.sheets.regions import shown
from characters.storage import AWAY, BOTH, NPC, Notes
from rules.records import announce
from rules.translation import gettext_noop
from rules.values import Name, Text, Value
from rules.web.controls import controls
from rules.web.reading import submitted


class Identity(Value):
    name: Name = Field(title=gettext_noop("Name"))
    description: Text = Field("", title=gettext_noop("What others see"))


class NewNotes(Value):
    notes: Notes = ""
    based_on: str = ""


class NewStatus(Value):
    status: Literal["active", "retired", "dead", "away"]


@page(Role.SPECTATOR, cache=True)
def sheet(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    return show_framed(viewer, "sheets/page.html", ref, thing=shown(viewer, ref))


def _identity_of(thing: Thing) -> dict[str, str]:
    return {"name": thing.name, "description": thing.data["description"]}


@page(Role.PLAYER)
def more(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    thing = viewer.editable(ref, *BOTH)
    figure = Figure(viewer, thing)
    identity = _identity_of(thing)
    seats = [
        seat
        for seat in viewer.members
        if seat.role == Role.PLAYER or (seat.role == Role.NARRATOR and thing.kind != NPC)
    ]
    return show(
        viewer,
        "sheets/more.html",
        figure=figure,
        thing=thing,
        controls=controls(Identity, identity),
        opened_with=identity,
        seats=seats,
    )


@change(Role.PLAYER)
def describe(request: HttpRequest, write: Write, ref: str) -> None:
    thing = write.viewer.editable(ref, *BOTH)
    edits = edits_in(request.POST, submitted(Identity, request.POST).stored(), _identity_of(thing))
    if "description" in edits:
        write.update(thing, data={**thing.data, "description": edits["description"]})
        write.log("character.edited", announce("character.edited", who=who(thing)))
    if "name" in edits:
        before = thing.name
        write.update(thing, name=edits["name"])
        write.log("character.renamed", announce("character.renamed", who=who(thing), before=before))


@page(Role.PLAYER)
def by_hand(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    thing = viewer.editable(ref, *BOTH)
    scene = scene_for(viewer, thing)
    was = scene.me.sheet.stored()
    found = sheet_controls(scene, was, npc=scene.me.npc)
    return show(
        viewer,
        "sheets/by_hand.html",
        title=thing.name,
        post=viewer.link("set_by_hand", ref),
        help=_("The log shows what you change."),
        controls=found if viewer.narrates else wording(found),
        was=json.dumps(was),
    )


@change(Role.PLAYER)
def save_by_hand(request: HttpRequest, write: Write, ref: str) -> None:
    set_by_hand(write, write.viewer.editable(ref, *BOTH), request.POST)


def _with_notes(viewer: Viewer, ref: str) -> Thing:
    thing = viewer.editable(ref, *BOTH)
    if not Figure(viewer, thing).shows_notes:
        raise PermissionDenied
    return thing


def _notes_form(viewer: Viewer, thing: Thing, typed: str | None = None) -> HttpResponse:
    stored = thing.data["notes"]
    return show(
        viewer, "sheets/notes.html", thing=thing, stored=stored, typed=typed, based_on=digest_of(stored)
    )


@page(Role.PLAYER)
def notes(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    return _notes_form(viewer, _with_notes(viewer, ref))


@page(Role.PLAYER, methods=("POST",))
def save_notes(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponseBase:
    new = submitted(NewNotes, request.POST)
    with writing_for(request, viewer) as write:
        thing = _with_notes(write.viewer, ref)
        if new.notes != thing.data["notes"]:
            if new.based_on != digest_of(thing.data["notes"]):
                return retarget(_notes_form(viewer, thing, new.notes), "#panel")
            write.update(thing, data={**thing.data, "notes": new.notes})
            readers = audience_of(NARRATORS, "" if thing.kind == NPC else thing.owner)
            write.log("character.noted", announce("character.noted", who=who(thing)), audience=readers)
    return reply(request, write.viewer)


@change(Role.PLAYER)
def status(request: HttpRequest, write: Write, ref: str) -> None:
    thing, new = write.viewer.editable(ref, *BOTH), submitted(NewStatus, request.POST).status
    if AWAY in (new, thing.status) or thing.status == "dead":
        write.viewer.require(Role.NARRATOR)
    roster.set_status(write, thing, new)


@change(Role.PLAYER)
def bin_it(request: HttpRequest, write: Write, ref: str) -> str:
    thing = write.viewer.editable(ref, *BOTH)
    if thing.kind == NPC:
        write.viewer.require(Role.NARRATOR)
    roster.bin_character(write, thing)
    return write.viewer.link("table")


@change(Role.NARRATOR)
def assign(request: HttpRequest, write: Write, ref: str) -> None:
    roster.assign(write, write.viewer.thing(ref, *BOTH), request.POST.get("seat", ""))


@change(Role.NARRATOR)
def reveal(request: HttpRequest, write: Write, ref: str) -> None:
    roster.reveal(write, write.viewer.thing(ref, NPC))


@change(Role.NARRATOR)
def hide(request: HttpRequest, write: Write, ref: str) -> None:
    roster.hide(write, write.viewer.thing(ref, NPC))
