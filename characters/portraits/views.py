"""A portrait is seen by whoever can see its character."""

from django.http import Http404, HttpRequest, HttpResponseBase

from campaigns.core.audience import NARRATORS, audience_of
from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, reply
from campaigns.core.write import Write, who
from campaigns.hosting.uploads import accepts_upload
from campaigns.pictures import files
from campaigns.pictures.decoding import MOST_MEGABYTES, SIZES
from campaigns.pictures.picture import PICTURE, PORTRAIT, uploading
from characters.sheets.regions import shown
from characters.storage import BOTH
from rules.records import announce


@page(Role.SPECTATOR)
def portrait(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponseBase:
    picture = shown(viewer, ref).data["portrait"]
    if not picture:
        raise Http404
    return files.serve(request, viewer.campaign, picture)


def _replace(write: Write, ref: str, picture: str) -> None:
    thing = write.viewer.editable(ref, *BOTH)
    old = thing.data["portrait"]
    write.update(thing, data={**thing.data, "portrait": picture})
    # Copies of an NPC share their portrait.
    if old and not write.campaign.things.filter(kind__in=BOTH, data__portrait=old).exists():
        for unused in write.campaign.things.filter(kind=PICTURE, ref=old):
            write.update(unused, binned=True)
    write.log("character.portrayed", announce("character.portrayed", who=who(thing)))


@accepts_upload(MOST_MEGABYTES)
@page(Role.PLAYER, methods=("POST",))
def upload(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponseBase:
    thing = viewer.editable(ref, *BOTH)
    fields = {"audience": audience_of(NARRATORS, viewer.seat.ref), "status": PORTRAIT}
    with uploading(request, viewer, name=thing.name, longest=SIZES["phone"], **fields) as (write, picture):
        _replace(write, ref, picture.ref)
    return reply(request, write.viewer)


@change(Role.PLAYER)
def remove(request: HttpRequest, write: Write, ref: str) -> None:
    _replace(write, ref, "")
