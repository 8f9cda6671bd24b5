"""The names in a campaign, remembered until its cast next changes."""

from collections.abc import Iterable
from typing import NamedTuple

from campaigns.core.cache import cached
from campaigns.core.models import Campaign, Seat

MOST_REMEMBERED = 500


class Listing(NamedTuple):
    name: str
    kind: str
    audience: str
    owner: str
    binned: bool


def seats_of(campaign: Campaign) -> dict[str, Seat]:
    """Every seat there has been, by ref. They are shared between requests, so never change one."""
    key = ("seats", campaign.ref, campaign.stamp())
    return cached(key, lambda: {seat.ref: seat for seat in Seat.objects.filter(campaign_id=campaign.pk)})


def listings(campaign: Campaign, refs: Iterable[str]) -> dict[str, Listing | None]:
    """Things by ref, whoever may see them; None for a ref that names no thing."""
    known: dict[str, Listing | None] = cached(("listings", campaign.ref, campaign.stamp()), dict)
    found = {ref: known.get(ref) for ref in refs}
    if missing := [ref for ref in found if ref not in known]:
        for ref, *listing in campaign.things.filter(ref__in=missing).values_list("ref", *Listing._fields):
            found[ref] = Listing(*listing)
        if len(known) < MOST_REMEMBERED:
            known.update(found)
    return found
