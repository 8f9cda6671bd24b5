"""What a page has missed. The same update answers a tap, feeds a socket and catches up a phone that slept."""

import sys
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import parse_qs

from django.db.models import QuerySet

from campaigns.core.models import Campaign, Event
from campaigns.core.prepared import prepared
from campaigns.core.viewer import Viewer
from campaigns.core.write import LOG
from campaigns.live.regions import region_html, region_version
from campaigns.log.entries import entry_html

MOST_MISSED = 1000  # past this many events, the page loads afresh
MOST_REGIONS = 24
RESTORED = "restored"  # a topic: pages from before it may show what has since been taken back
FROM_THE_FUTURE = -1  # stands for a version that this database never reached


@dataclass
class Watching:
    since: int  # the campaign version that the page is up to date with
    regions: tuple[str, ...] = ()

    @classmethod
    def read(cls, query: str, viewer: Viewer) -> Watching:
        """From "since=...&region=...&region=...". With no version, it starts from now."""
        given = parse_qs(query[:4000].replace("\0", "").replace("%00", ""))
        since = given.get("since", [""])[0]
        valid = since.isascii() and since.isdecimal() and len(since) < 19
        version = int(since) if valid else viewer.campaign.version
        return cls(
            version if version <= viewer.campaign.version else FROM_THE_FUTURE,
            tuple(map(sys.intern, given.get("region", ())[:MOST_REGIONS])),
        )


@prepared
def _missed(campaign_id: int, since: int, *, most: int) -> QuerySet[Event]:
    missed = Event.objects.filter(campaign_id=campaign_id, version__gt=since).defer("changes")
    return missed.order_by("version")[:most]


class Feed:
    """Reads the events after a version once, for any number of viewers."""

    def __init__(self, campaign: Campaign, since: int) -> None:
        self.campaign = campaign
        self.since = since

    @cached_property
    def events(self) -> list[Event]:
        if self.campaign.stamps.get(LOG, 0) <= self.since:
            return []
        missed = _missed(self.campaign.pk, self.since, most=MOST_MISSED + 1)
        return sorted(missed, key=lambda event: event.number)

    def entries_for(self, viewer: Viewer) -> list[dict[str, Any]]:
        return [
            {"number": event.number, "version": event.version, "html": entry_html(viewer, event)}
            for event in self.events
            # A later version belongs to a write that this feed's campaign row does not show yet.
            if event.version <= self.campaign.version and viewer.sees(event.audience)
        ]

    def stale_regions(self, viewer: Viewer, watching: Watching) -> list[str]:
        return [id for id in watching.regions if region_version(viewer, id) > self.since]

    def regions_for(self, viewer: Viewer, watching: Watching) -> dict[str, str]:
        return {id: region_html(viewer, id) for id in self.stale_regions(viewer, watching)}

    @property
    def must_reload(self) -> bool:
        return self.since < self.campaign.stamps.get(RESTORED, 0) or len(self.events) > MOST_MISSED

    def update_for(self, viewer: Viewer, watching: Watching) -> dict[str, Any]:
        if self.must_reload:
            return {"reload": True}
        return {
            "version": self.campaign.version,
            "entries": self.entries_for(viewer),
            "regions": self.regions_for(viewer, watching),
        }
