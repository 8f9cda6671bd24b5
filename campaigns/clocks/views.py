from typing import Annotated, Literal

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.clocks.clock import CLOCK, MOST_SEGMENTS, Clock, start_clock, tick
from campaigns.core.audience import EVERYONE, NARRATORS
from campaigns.core.edits import edits_in
from campaigns.core.models import Role, Thing
from campaigns.core.panels import form_panel
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page
from campaigns.core.write import Write, who
from rules.records import announce
from rules.translation import gettext_noop
from rules.values import Name, Value
from rules.web.reading import submitted


class Face(Value):
    name: Name = Field(title=gettext_noop("What is coming"))
    size: Annotated[int, Field(ge=2, le=MOST_SEGMENTS)] = Field(6, title=gettext_noop("Segments"))


class NewClock(Face):
    shared: bool = Field(False, title=gettext_noop("Players can see it"))


class Tick(Value):
    by: Literal[-1, 1]


@page(Role.NARRATOR)
def new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return form_panel(viewer, _("New clock"), viewer.link("start_clock"), NewClock, submit=_("Start it"))


@change(Role.NARRATOR)
def start(request: HttpRequest, write: Write) -> None:
    asked = submitted(NewClock, request.POST)
    start_clock(write, asked.name, Clock(size=asked.size), shared=asked.shared)


@change(Role.NARRATOR)
def tick_it(request: HttpRequest, write: Write, ref: str) -> None:
    tick(write, write.viewer.thing(ref, CLOCK), submitted(Tick, request.POST).by)


def _face_of(thing: Thing) -> dict[str, object]:
    return {"name": thing.name, "size": thing.data["size"]}


@page(Role.NARRATOR)
def edit(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    thing = viewer.thing(ref, CLOCK)
    values = _face_of(thing)
    post = viewer.link("change_clock", ref)
    return form_panel(
        viewer, thing.name, post, Face, values, template="clocks/edit.html", thing=thing, opened_with=values
    )


@change(Role.NARRATOR)
def change_it(request: HttpRequest, write: Write, ref: str) -> None:
    thing, typed = write.viewer.thing(ref, CLOCK), submitted(Face, request.POST).stored()
    now = _face_of(thing)
    face = Face.checked(now | edits_in(request.POST, typed, now))
    clock = Clock(size=face.size, filled=min(thing.data["filled"], face.size))
    write.update(thing, name=face.name, data=clock.stored())
    write.log("clock.changed", announce("clock.changed", who=who(thing)))


@change(Role.NARRATOR)
def share(request: HttpRequest, write: Write, ref: str) -> None:
    thing, shared = write.viewer.thing(ref, CLOCK), bool(request.POST.get("shared"))
    write.update(thing, audience=EVERYONE if shared else NARRATORS)
    write.log(
        "clock.shared", announce("clock.shown" if shared else "clock.hidden", who=who(thing), **thing.data)
    )


@change(Role.NARRATOR)
def bin_it(request: HttpRequest, write: Write, ref: str) -> None:
    thing = write.viewer.thing(ref, CLOCK)
    write.update(thing, binned=True)
    write.log("clock.binned", announce("clock.binned", who=who(thing)))
