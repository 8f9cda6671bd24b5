"""The hub's database work, done off the event loop."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import translation

from campaigns.core.models import Campaign, Seat
from campaigns.core.prepared import prepared
from campaigns.core.viewer import Viewer
from campaigns.live.listener import Listener
from campaigns.live.updates import Feed

Messages = list[tuple[Listener, dict[str, Any] | None]]


def _holders() -> QuerySet[Seat, tuple[str, str, str]]:
    """Every `Listener.holder` that may listen."""
    seats = Seat.objects.filter(left=False, person__devices__expire_date__gt=Now())
    return seats.order_by().values_list("person__devices", "ref", "role")


@prepared
def _holders_of(campaign_id: int) -> QuerySet[Seat, tuple[str, str, str]]:
    return _holders().filter(campaign_id=campaign_id)


@prepared
def _campaign(campaign_id: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=campaign_id)


def deliver(campaign_id: int, listeners: list[Listener], post: Callable[[Messages], None]) -> None:
    """Post each listener what it has missed, or None if it may listen no longer."""
    campaign = next(iter(_campaign(campaign_id)), None)
    held = set(_holders_of(campaign_id)) if campaign else set()
    viewers = {
        listener: viewer
        for listener in listeners
        if campaign and listener.holder in held and (viewer := listener.viewer_in(campaign))
    }
    if refused := [listener for listener in listeners if listener not in viewers]:
        post([(listener, None) for listener in refused])
    if not campaign:
        return
    behind = [listener for listener in viewers if listener.watching.since < campaign.version]
    feeds = {since: Feed(campaign, since) for since in {listener.watching.since for listener in behind}}
    # Dice go out before the slower sheets are rendered.
    for part in (_entries, _regions):
        messages: Messages = []
        for language in {listener.language for listener in behind}:
            with translation.override(language):
                messages += [
                    (each, said)
                    for each in behind
                    if each.language == language
                    and (said := part(feeds[each.watching.since], each, viewers[each]))
                ]
        if messages:
            post(messages)
    for listener in behind:
        listener.watching.since = campaign.version


def _entries(feed: Feed, listener: Listener, viewer: Viewer) -> dict[str, Any] | None:
    if feed.must_reload:
        return {"reload": True}
    entries = feed.entries_for(viewer)
    # The version says "you have everything up to here", so it waits for the regions if any are to follow.
    last = {} if feed.stale_regions(viewer, listener.watching) else {"version": feed.campaign.version}
    return {"entries": entries, **last} if entries else None


def _regions(feed: Feed, listener: Listener, viewer: Viewer) -> dict[str, Any] | None:
    if feed.must_reload or not (regions := feed.regions_for(viewer, listener.watching)):
        return None
    hashes = {id: hash(html) for id, html in regions.items()}
    # After several writes, the reply to a tap may have shown a state in between, so nothing is skipped.
    if feed.since == feed.campaign.previous_version:
        regions = {id: html for id, html in regions.items() if listener.sent.get(id) != hashes[id]}
    listener.sent.update(hashes)
    if not regions and not any(viewer.sees(event.audience) for event in feed.events):
        return None
    return {"version": feed.campaign.version, "regions": regions}


def overdue(listeners: list[Listener]) -> set[int]:
    """The campaigns with news that no notice brought: a command's write, or a sign-out."""
    ids = {listener.campaign_id for listener in listeners}
    versions = dict(Campaign.objects.filter(pk__in=ids).values_list("pk", "version"))
    held = set(_holders().filter(campaign_id__in=ids))
    return {
        listener.campaign_id
        for listener in listeners
        if listener.holder not in held or listener.watching.since < versions.get(listener.campaign_id, 0)
    }
