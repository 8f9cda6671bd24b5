"""Pins make a picture a map."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.core.audience import NARRATORS, covers
from campaigns.core.models import Role, Thing
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write, who
from campaigns.journal.pages import PAGE
from campaigns.pictures.picture import Percent, Picture, Pin
from campaigns.pictures.showing import pins_for
from campaigns.pictures.views import editable
from campaigns.search.folding import containing
from rules.records import announce
from rules.translation import gettext_noop
from rules.values import Value, without
from rules.web.reading import submitted

MOST_OFFERED = 12


class Pinning(Value):
    target: str = Field(title=gettext_noop("Page"), min_length=1)
    x: Percent = Field(title=gettext_noop("Across"))
    y: Percent = Field(title=gettext_noop("Down"))


def _log(write: Write, key: str, picture: Thing, target: Thing) -> None:
    """For those who can see both."""
    narrow, wide = sorted((picture.audience, target.audience), key=lambda audience: audience == "*")
    audience = narrow if covers(wide, narrow) else NARRATORS
    write.log(key, announce(key, who=who(picture), page=who(target)), audience=audience)


@page(Role.PLAYER)
def new(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    editable(viewer, ref)
    spot = {"x": request.GET.get("x", "50"), "y": request.GET.get("y", "50")}
    pages = viewer.things(PAGE).filter(containing("name", request.GET.get("q", "")[:120])).order_by("-pk")
    offered = pages.values_list("ref", "name")[:MOST_OFFERED]
    return show(
        viewer,
        "pictures/pin.html",
        title=_("Pin a page"),
        post=viewer.link("add_pin", ref),
        submit=_("Pin it"),
        ref=ref,
        offered=offered,
        **spot,
    )


@change(Role.PLAYER)
def add(request: HttpRequest, write: Write, ref: str) -> None:
    thing, asked = editable(write.viewer, ref), submitted(Pinning, request.POST)
    target, picture = write.viewer.thing(asked.target, PAGE), Picture.checked(thing.data)
    write.update(thing, data=picture.but(pins=(*picture.pins, Pin.checked(asked.stored()))).stored())
    _log(write, "pin.added", thing, target)


@change(Role.PLAYER)
def remove(request: HttpRequest, write: Write, ref: str, id: str) -> None:
    thing = editable(write.viewer, ref)
    pin = next((shown.pin for shown in pins_for(write.viewer, thing) if shown.pin.id == id), None)
    if not pin:
        raise Http404
    picture = Picture.checked(thing.data)
    write.update(thing, data=picture.but(pins=without(picture.pins, id)).stored())
    _log(write, "pin.removed", thing, write.viewer.thing(pin.target))
