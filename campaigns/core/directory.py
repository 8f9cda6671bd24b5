"""The names in a campaign, remembered until its cast next changes."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.core.cache import cached, keep, recall
from campaigns.core.models import Campaign, Seat, Thing
from campaigns.core.prepared import prepared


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


@prepared
def _listed(campaign_id: int, *refs: str) -> QuerySet[Thing, tuple[Any, ...]]:
    return Thing.objects.filter(campaign_id=campaign_id, ref__in=refs).values_list("ref", *Listing._fields)


def listings(campaign: Campaign, refs: Iterable[str]) -> dict[str, Listing | None]:
    """Things by ref, whoever may see them; None for a ref that names no thing."""
    key = ("listing", campaign.ref, campaign.stamp())
    found = {ref: recall((key, ref)) for ref in refs}
    if missing := [ref for ref, listing in found.items() if listing is None]:
        listed = {ref: Listing(*listing) for ref, *listing in _listed(campaign.pk, *missing)}
        found |= {ref: keep((key, ref), listed.get(ref, ())) for ref in missing}
    return {ref: listing or None for ref, listing in found.items()}
