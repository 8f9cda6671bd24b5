"""A stretch of the log, newest first."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.safestring import SafeString, mark_safe

from campaigns.core.audience import NARRATORS, admitting_both
from campaigns.core.cache import keep, recall
from campaigns.core.directory import listings
from campaigns.core.models import Event, Thing
from campaigns.core.prepared import prepared
from campaigns.core.viewer import Viewer
from campaigns.log.entries import Entry, entry_html

PAGE_SIZE = 30
RECENT = 15  # beside a sheet or the table
PAST_THE_END = 2**31 - 1


class Mark(NamedTuple):
    """Enough of an event to find its entry in the cache."""

    number: int
    version: int
    rolled: bool


@prepared
def _marks(
    campaign_id: int, before: int, about: int, *keys: str, own: int, narrates: bool, filtered: bool, most: int
) -> QuerySet[Event, tuple[int, int, bool]]:
    events = Event.objects.filter(*admitting_both(keys, own), campaign_id=campaign_id, number__lt=before)
    if filtered:
        mentions = {"mentions__thing": about, **({} if narrates else {"mentions__public": True})}
        events = events.filter(**mentions).order_by("-mentions__event_id")
    else:
        # Saying so lets an index pass over the narrators' own events, however many there are in a row.
        events = (events if narrates else events.exclude(audience=NARRATORS)).order_by("-number")
    return events.values_list("number", "version", "rolled")[:most]


@prepared
def _events(campaign_id: int, *numbers: int) -> QuerySet[Event]:
    return Event.objects.filter(campaign_id=campaign_id, number__in=numbers).defer("changes")


@dataclass(frozen=True)
class Stretch:
    viewer: Viewer
    marks: list[Mark]
    more: bool
    about: Thing | None

    @cached_property
    def _entries(self) -> dict[int, str]:
        """Only the events that this viewer has not seen lately are read."""
        viewer = self.viewer
        key = ("seen", viewer.identity, viewer.campaign.stamp())
        found = {mark.number: recall((key, mark.number, mark.version)) for mark in self.marks}
        if missing := [number for number, html in found.items() if html is None]:
            events = [event for event in _events(viewer.campaign.pk, *missing) if viewer.sees(event.audience)]
            # One query then finds the names for them all.
            listings(viewer.campaign, (ref for event in events for ref in Entry(viewer, event).named))
            for event in events:
                found[event.number] = keep((key, event.number, event.version), entry_html(viewer, event))
        return {number: html or "" for number, html in found.items()}

    @property
    def html(self) -> SafeString:
        return mark_safe("".join(self._entries.values()))

    @property
    def latest_roll(self) -> str:
        html = next((self._entries[mark.number] for mark in self.marks if mark.rolled), "")
        return mark_safe(html.replace('id="entry-', 'id="latest-', 1))

    @property
    def older(self) -> str:
        about = f"&about={self.about.ref}" if self.about else ""
        return f"{self.viewer.link('log_older')}?before={self.marks[-1].number}{about}" if self.more else ""


def stretch(
    viewer: Viewer, *, before: int | None = None, about: Thing | None = None, size: int = PAGE_SIZE
) -> Stretch:
    where = (viewer.campaign.pk, PAST_THE_END if before is None else before, about.pk if about else 0)
    shape = {"own": len(viewer.keys), "narrates": viewer.narrates, "filtered": bool(about), "most": size + 1}
    found = _marks(*where, *viewer.keys, *viewer.keys_behind, **shape)
    return Stretch(viewer, [Mark(*row) for row in found[:size]], len(found) > size, about)
