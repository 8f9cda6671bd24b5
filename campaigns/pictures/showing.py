"""Pictures as a viewer may see them: in the gallery, as maps, inside pages, and held up to the table."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.core.directory import listings
from campaigns.core.kinds import THING_KINDS
from campaigns.core.models import Thing
from campaigns.core.viewer import Viewer
from campaigns.journal.links import embeds_of
from campaigns.journal.reading import PICTURE_FINDERS
from campaigns.live.regions import region
from campaigns.pictures.picture import PICTURE, PORTRAIT, Picture, Pin

PAGE_SIZE = 48


class ShownPin(NamedTuple):
    pin: Pin
    name: str
    link: str
    hidden: bool


def gallery_of(viewer: Viewer) -> QuerySet[Thing]:
    return viewer.things(PICTURE).exclude(status=PORTRAIT)


def may_see(viewer: Viewer, picture: Thing) -> bool:
    """Directly, or in a page that they can read, put there by someone who could see it."""
    if viewer.sees(picture.audience):
        return True
    authors = set(embeds_of(viewer, picture.ref).values_list("author", flat=True))
    seats = [viewer.seats[author] for author in authors if author in viewer.seats]
    return any(
        seat.ref == picture.owner or Viewer(viewer.campaign, seat).sees(picture.audience) for seat in seats
    )


def _embedded(viewer: Viewer, refs: Iterable[str]) -> dict[str, str]:
    found = viewer.campaign.things.filter(kind=PICTURE, ref__in=list(refs), binned=False).defer("data")
    return {picture.ref: viewer.link("picture", picture.ref) for picture in found if may_see(viewer, picture)}


PICTURE_FINDERS.append(_embedded)


def pins_for(viewer: Viewer, picture: Thing) -> list[ShownPin]:
    pins = Picture.checked(picture.data).pins
    targets = listings(viewer.campaign, {pin.target for pin in pins})
    return [
        ShownPin(
            pin, target.name, viewer.link(THING_KINDS[target.kind].route, pin.target), target.audience != "*"
        )
        for pin in pins
        if (target := targets[pin.target]) and viewer.sees(target.audience) and not target.binned
    ]


@region("gallery", PICTURE)
def gallery(viewer: Viewer, before: str) -> str:
    pictures = gallery_of(viewer).order_by("-pk").defer("data")
    if before:
        pictures = pictures.filter(pk__lt=viewer.thing(before, PICTURE).pk)
    found = list(pictures[: PAGE_SIZE + 1])
    return viewer.html("pictures/gallery.html", pictures=found[:PAGE_SIZE], more=len(found) > PAGE_SIZE)


@region("picture", PICTURE)
def one_picture(viewer: Viewer, ref: str) -> str:
    thing = viewer.thing(ref, PICTURE)
    mine = viewer.may_write and viewer.may_edit(thing)
    return viewer.html("pictures/picture.html", thing=thing, pins=pins_for(viewer, thing), mine=mine)


@region("shown_picture", PICTURE)
def shown_picture(viewer: Viewer, argument: str) -> str:
    """With the argument "inline" it stays in the page, as on the table display."""
    shown = viewer.campaign.data.get("shown")
    thing = shown and viewer.find(shown["ref"], PICTURE)
    if not thing:
        return ""
    template = "pictures/map.html" if argument == "inline" else "pictures/shown.html"
    return viewer.html(template, thing=thing, pins=pins_for(viewer, thing), showing=shown["at"])
