"""People taking up the seats of an imported campaign, and with them their private notes."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Value
from django.db.models.functions import Replace
from django.db.models.signals import post_save
from django.dispatch import receiver

from campaigns.core.kinds import events_saved
from campaigns.core.write import LOG, Write
from campaigns.journal.shelves import SHELVES
from campaigns.models import Campaign, Event, Name, Person, Revision, Seat, Shelving
from campaigns.seats.membership import writing_unseated
from rushlight.transfer.audiences import translated, waiting_key

# Keys of a campaign's data.
OWNERS_SEAT = "owners_seat"  # a seat's ref, when it was imported before the server had an owner
WAITING = "waiting"  # the refs of seats that have something private waiting for them


def seat_person(write: Write, seat: Seat, person: Person) -> None:
    seat.person, seat.left, seat.removed = person, False, False
    write.save_seat(seat)
    _hand_over(write, seat)


def _hand_over(write: Write, seat: Seat) -> None:
    """Only to the seat's first holder here: after that they are that person's, like any private note."""
    campaign = write.campaign
    waiting = campaign.data.get(WAITING, [])
    if not seat.person or seat.ref not in waiting:
        return
    old, new = waiting_key(seat.ref), seat.person.private_key
    for rows in (
        campaign.things,
        campaign.events,
        Revision.objects.filter(page__campaign=campaign),
        Name.objects.filter(campaign=campaign),
        Shelving.objects.filter(campaign=campaign),
    ):
        rows.filter(audience__contains=old).update(audience=Replace("audience", Value(old), Value(new)))
    for event in campaign.events.filter(actor=seat.ref, changes__icontains=old):
        event.changes = translated(event.changes, lambda audience: audience.replace(old, new))
        event.save(update_fields=["changes"])
    rest = [ref for ref in waiting if ref != seat.ref]
    write.update_campaign(undoable=False, data={**campaign.data, WAITING: rest})
    write.touch(LOG, SHELVES)


@receiver(events_saved)
def _follow_reclaimed_seats(write: Write, events: Sequence[Event], created: bool, **_: Any) -> None:
    if created and write.campaign.data.get(WAITING) and any(event.kind == "seat.passed" for event in events):
        for seat in write.campaign.seats.filter(ref__in=write.campaign.data[WAITING], person__isnull=False):
            _hand_over(write, seat)


@receiver(post_save, sender=Person)
def _seat_the_first_owner(instance: Person, raw: bool, **_: Any) -> None:
    if raw or not instance.is_owner:
        return
    for campaign in Campaign.objects.filter(data__has_key=OWNERS_SEAT):
        with writing_unseated(campaign, archived_too=True) as write:
            data = dict(write.campaign.data)
            seat = write.campaign.seats.filter(ref=data.pop(OWNERS_SEAT, "")).first()
            write.update_campaign(undoable=False, data=data)
            if seat:
                seat_person(write, seat, instance)
