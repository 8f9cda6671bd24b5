"""Audiences between servers. A file names a person's private key by their seat, as "@SEAT"."""

from collections.abc import Callable, Collection
from hashlib import blake2b

from django.utils.translation import gettext as _

from campaigns.core.audience import EVERYONE, NARRATORS, audience_of
from campaigns.core.changes import Change
from campaigns.core.models import Campaign
from rules.errors import Refusal

PRIVATE = "@"
SEATLESS = "@-"  # someone whose seat has passed to another person

Translate = Callable[[str], str]


def waiting_key(seat_ref: str) -> str:
    """Holds what is private to a seat until somebody takes it. No viewer has this key, or part of it."""
    return PRIVATE + blake2b(seat_ref.encode(), digest_size=8).hexdigest()


def outgoing(campaign: Campaign) -> Translate:
    keys = {}
    for seat in campaign.seats.select_related("person"):
        keys[waiting_key(seat.ref)] = PRIVATE + seat.ref
        if seat.person:
            keys[seat.person.private_key] = PRIVATE + seat.ref

    def translate(audience: str) -> str:
        if PRIVATE not in audience:
            return audience
        return audience_of(*(keys.get(key, SEATLESS) if PRIVATE in key else key for key in audience.split()))

    return translate


def incoming(seat_refs: Collection[str]) -> Translate:
    keys = {key: key for key in (EVERYONE, NARRATORS, SEATLESS, *seat_refs)}
    keys |= {PRIVATE + ref: waiting_key(ref) for ref in seat_refs}

    def translate(audience: str) -> str:
        if not keys.keys() >= set(audience.split()):
            raise Refusal(_("Its audience names a seat that is not in the file."))
        return audience_of(*(keys[key] for key in audience.split()))

    return translate


def translated(changes: list[Change], translate: Translate) -> list[Change]:
    """Stored changes hold audiences too."""
    return [
        {**change, "before": translate(change["before"]), "after": translate(change["after"])}
        if change["path"] == ["audience"]
        else change
        for change in changes
    ]
