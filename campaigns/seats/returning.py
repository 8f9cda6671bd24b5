"""“I've played here before”: a seat passes to a new browser, if a narrator agrees.

Only the seat moves. Its old holder keeps their other campaigns and their private notes.
"""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.accounts.models import Person
from campaigns.core.models import Campaign, Role, Seat
from campaigns.core.write import Write, who
from campaigns.seats.membership import at_most_player
from campaigns.seats.models import SeatRequest
from rules.errors import Refusal
from rules.records import announce

REQUESTS = "seat requests"  # a topic
LIFETIME = timedelta(days=1)
MOST_WAITING = 20


def seats_to_ask_for(campaign: Campaign, role: str = Role.PLAYER) -> QuerySet[Seat]:
    """Empty seats and guests' seats, but never a narrator's; through a spectators' link, only spectators'."""
    guests = Q(person__username__isnull=True) & ~Q(role=Role.NARRATOR)
    seats = campaign.seats.filter(Q(person__isnull=True) | guests, left=False)
    return seats.filter(role=role) if role == Role.SPECTATOR else seats


def waiting(campaign_ref: str) -> QuerySet[SeatRequest]:
    requests = SeatRequest.objects.filter(seat__campaign__ref=campaign_ref, at__gt=timezone.now() - LIFETIME)
    return requests.select_related("seat", "person").order_by("pk")


def ask(write: Write, person: Person | None, seat_ref: str, role: str) -> Person:
    """A browser that is signed out becomes a new guest, so that there is someone to give the seat to."""
    seat = seats_to_ask_for(write.campaign, role).filter(ref=seat_ref).first()
    if not seat:
        raise Refusal(_("That seat cannot be asked for. Its holder may have an account: try signing in."))
    earlier = SeatRequest.objects.filter(seat__campaign=write.campaign)
    earlier.filter(Q(at__lte=timezone.now() - LIFETIME) | Q(person=person)).delete()
    if earlier.count() >= MOST_WAITING:
        raise Refusal(_("Too many people are waiting for an answer. Try again once they have had one."))
    person = person or Person.objects.create(name=seat.name)
    seat.requests.create(person=person)
    write.touch(REQUESTS)
    return person


def approve(write: Write, ref: str) -> None:
    request = waiting(write.campaign.ref).filter(ref=ref).first()
    if not request:
        raise Refusal(_("That request has been answered, or has run out."))
    seat, held = request.seat, write.campaign.seats.filter(person=request.person)
    if not seats_to_ask_for(write.campaign).filter(pk=seat.pk).exists():
        reason = _("{name} now has an account or runs the game, so their seat cannot be passed on.")
        raise Refusal(reason.format(name=seat.name))
    if held.filter(Q(left=False) | Q(removed=True)).exists():
        raise Refusal(_("Whoever asked has taken another seat here since."))
    held.update(person=None)
    seat.person, seat.role = request.person, at_most_player(seat.role)
    seat.requests.all().delete()
    write.save_seat(seat)
    write.log("seat.passed", announce("seat.passed", who=who(seat)))


def decline(write: Write, ref: str) -> None:
    SeatRequest.objects.filter(seat__campaign=write.campaign, ref=ref).delete()
    write.touch(REQUESTS)
