"""Taking, changing and giving up a seat."""

from contextlib import AbstractContextManager
from dataclasses import replace

from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from campaigns.accounts.models import Person
from campaigns.accounts.names import checked_name, name_key
from campaigns.core.models import CAST, Campaign, Role, Seat
from campaigns.core.viewer import Viewer
from campaigns.core.write import Write, who, writing
from rules.errors import Refusal
from rules.records import announce

MOST_SEATS = 500


def writing_unseated(campaign: Campaign, *, archived_too: bool = False) -> AbstractContextManager[Write]:
    """A write on behalf of someone who has no seat in the campaign."""
    return writing(Viewer(campaign, Seat(campaign=campaign, role=Role.SPECTATOR)), archived_too=archived_too)


def seat_in(campaign: Campaign, ref: str, *, left: bool = False) -> Seat:
    seat = campaign.seats.filter(ref=ref, left=left).select_related("person").first()
    if not seat:
        raise Http404
    return seat


def refresh_seats(person: Person) -> None:
    """Each campaign's list of people says who is a guest, and is cached until its cast changes."""
    for campaign in Campaign.objects.filter(seats__person=person):
        with writing_unseated(campaign, archived_too=True) as write:
            write.touch(CAST)


def removed_reason() -> str:
    return _("You were removed from this campaign. Whoever runs it can let you back in.")


def join(write: Write, person: Person | None, name: str, role: str) -> Person:
    """Seat a person, or a new guest. Someone who left gets their old seat, in the role now offered."""
    seats = write.campaign.seats
    seat = (seats.filter(person=person).first() if person else None) or Seat(campaign=write.campaign)
    if seat.removed:
        raise Refusal(removed_reason())
    if person and seat.pk and not seat.left:
        return person
    if seats.filter(left=False).count() >= MOST_SEATS:
        raise Refusal(_("This campaign is full: it has {limit} people.").format(limit=MOST_SEATS))
    name = checked_name(name)
    if _is_taken(write.campaign, seat, name):
        reason = _(
            "Someone here is already called {name}. If that is you, sign in or choose “I’ve played here"
            " before”. If not, add an initial."
        )
        raise Refusal(reason.format(name=name), "name")
    seat.person = person = person or Person.objects.create(name=name)
    seat.name, seat.role, seat.left = name, role, False
    write.save_seat(seat)
    write.viewer = replace(write.viewer, seat=seat)
    write.log("seat.taken", announce("seat.taken", who=who(seat)))
    return person


def _is_taken(campaign: Campaign, seat: Seat, name: str) -> bool:
    names = campaign.seats.filter(left=False).exclude(ref=seat.ref).values_list("name", flat=True)
    return name_key(name) in map(name_key, names)


def rename(write: Write, seat: Seat, name: str) -> None:
    before, seat.name = seat.name, checked_name(name)
    if seat.name == before:
        return
    if _is_taken(write.campaign, seat, seat.name):
        raise Refusal(_("Someone here is already called {name}.").format(name=seat.name), "name")
    write.save_seat(seat)
    write.log("seat.renamed", announce("seat.renamed", before=before, who=who(seat)))


def other_narrators(seat: Seat) -> QuerySet[Seat]:
    """Those who could carry on without this seat. An empty seat cannot."""
    held = Seat.objects.filter(campaign_id=seat.campaign_id, left=False, person__isnull=False)
    return held.filter(role=Role.NARRATOR).exclude(pk=seat.pk)


def _keep_a_narrator(write: Write, seat: Seat) -> None:
    if seat.role == Role.NARRATOR and not other_narrators(seat).exists():
        reason = _("That would leave “{campaign}” with nobody to run it. Hand it over first, or delete it.")
        raise Refusal(reason.format(campaign=write.campaign.name))


def set_role(write: Write, seat: Seat, role: str) -> None:
    if role not in Role.values:
        raise Refusal(_("Choose a role."), "role")
    if role != seat.role:
        _keep_a_narrator(write, seat)
        seat.role = role
        write.save_seat(seat)
        write.log("seat.role", announce(f"seat.role.{role}", who=who(seat)))


def vacate(write: Write, seat: Seat, *, removed: bool = False) -> None:
    """Its characters stay in the campaign."""
    _keep_a_narrator(write, seat)
    seat.left, seat.removed = True, removed
    seat.requests.all().delete()
    write.save_seat(seat)
    kind = "seat.removed" if removed else "seat.left"
    write.log(kind, announce(kind, who=who(seat)))


def let_back(write: Write, seat: Seat) -> None:
    """Undo a removal. A narrator comes back as a player."""
    if not seat.removed or not seat.name:
        raise Http404
    seat.left = seat.removed = False
    seat.role = at_most_player(seat.role)
    write.save_seat(seat)
    write.log("seat.taken", announce("seat.taken", who=who(seat)))


def at_most_player(role: str) -> str:
    return Role.PLAYER if role == Role.NARRATOR else role
