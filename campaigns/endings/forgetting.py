"""Deleting an account or a guest."""

from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.accounts.models import Person
from campaigns.core.models import Campaign, Role, Seat, Thing
from campaigns.core.write import Write, one_writer, who
from campaigns.endings.erasing import delete_campaign, erase_things
from campaigns.seats.membership import other_narrators, writing_unseated
from campaigns.seats.models import SeatRequest
from campaigns.seats.returning import REQUESTS
from rules.errors import Refusal
from rules.records import Record, announce


def _runs_alone(seat: Seat) -> bool:
    return seat.role == Role.NARRATOR and not seat.left and not other_narrators(seat).exists()


def run_alone(person: Person) -> list[Campaign]:
    return [seat.campaign for seat in person.seats.select_related("campaign") if _runs_alone(seat)]


def delete_person(person: Person, *, with_campaigns: bool) -> None:
    """`with_campaigns` agrees that those which nobody else runs go too."""
    if person.is_owner:
        raise Refusal(_("The server’s owner cannot be deleted."))
    with one_writer(), transaction.atomic():
        # Private notes can outlast a seat, when it has passed to another browser.
        ids = {
            *person.seats.values_list("campaign", flat=True),
            *person.seat_requests.values_list("seat__campaign", flat=True),
            *Thing.objects.filter(audience=person.private_key).values_list("campaign", flat=True),
        }
        for campaign in Campaign.objects.filter(pk__in=ids).order_by("pk"):
            with writing_unseated(campaign, archived_too=True) as write:
                _leave_no_trace(write, person, with_campaigns)
        person.delete()


def _leave_no_trace(write: Write, person: Person, with_campaign: bool) -> None:
    campaign = write.campaign
    seat = campaign.seats.filter(person=person).first()
    if seat and _runs_alone(seat):
        if not with_campaign:
            reason = _("Nobody else runs “{campaign}”. Hand it over first, or agree to delete it too.")
            raise Refusal(reason.format(campaign=campaign.name), "with_campaigns")
        delete_campaign(write)
        return
    erase_things(write, list(campaign.things.filter(audience=person.private_key)))
    campaign.events.filter(audience=person.private_key).delete()
    SeatRequest.objects.filter(seat__campaign=campaign, person=person).delete()
    write.touch(REQUESTS)
    if seat:
        seat.person, seat.name, seat.left = None, "", True
        seat.requests.all().delete()
        write.save_seat(seat)
        nameless = Record(title=announce("seat.renamed.nameless", who=who(seat))).stored()
        for event in campaign.events.filter(kind="seat.renamed", actor=seat.ref):
            write.save_event(event, record=nameless)
