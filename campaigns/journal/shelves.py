"""The journal's lists, each in order of title: every page, the pages of a type, the pages with a tag."""

from dataclasses import dataclass

from django.db.models import Count, QuerySet

from campaigns.core.audience import admitting
from campaigns.core.cache import cached
from campaigns.core.models import Thing
from campaigns.core.viewer import Viewer
from campaigns.journal.models import Shelving
from campaigns.journal.pages import ACTIVE, PAGE
from campaigns.journal.wikilinks import key_of

SHELVES = "shelves"  # the topic touched when a list changes
ALL = "all"
TYPE = "type:"
TAG = "tag:"
AT_A_TIME = 30


def shelvings_for(thing: Thing) -> list[Shelving]:
    if thing.binned:
        return []
    # Hexadecimal sorts the same under every database's collation.
    place = f"{key_of(thing.name).encode()[:80].hex()}00{thing.ref}"
    shelves = [ALL, TYPE + thing.data["type"], *(TAG + tag for tag in thing.data["tags"])]
    return [
        Shelving(campaign_id=thing.campaign_id, page=thing, shelf=shelf, place=place, audience=thing.audience)
        for shelf in shelves
    ]


def _shelvings(viewer: Viewer) -> QuerySet[Shelving]:
    return Shelving.objects.filter(admitting(viewer.keys), campaign_id=viewer.campaign.pk)


def counts(viewer: Viewer) -> dict[str, int]:
    """How many pages this viewer finds on each shelf."""
    key = ("shelves", viewer.campaign.ref, viewer.campaign.stamps.get(SHELVES), viewer.keys)
    return cached(key, lambda: dict(_shelvings(viewer).values_list("shelf").annotate(Count("pk"))))


@dataclass(frozen=True)
class Stretch:
    pages: list[Thing]
    next: str  # the place to carry on from; "" at the end


def stretch(viewer: Viewer, shelf: str = ALL, after: str = "") -> Stretch:
    rows = _shelvings(viewer).filter(shelf=shelf, place__gt=after).order_by("place")
    found = list(rows.values_list("page_id", "place")[: AT_A_TIME + 1])
    things = Thing.objects.in_bulk([id for id, _place in found[:AT_A_TIME]])
    pages = [things[id] for id, _place in found if id in things and viewer.sees(things[id].audience)]
    return Stretch(pages, found[AT_A_TIME - 1][1] if len(found) > AT_A_TIME else "")


def open_quests(viewer: Viewer, most: int = 20) -> list[Thing]:
    """Newest first."""
    return list(viewer.things(PAGE).filter(status=ACTIVE).order_by("-pk")[:most])
