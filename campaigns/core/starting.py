from django.db import transaction

from campaigns.accounts.models import Person
from campaigns.core.models import Campaign, Role, Seat
from campaigns.core.viewer import Viewer
from campaigns.core.write import one_writer, who, writing
from rules.records import announce
from rules.registry import game_of


def start_campaign(person: Person, name: str, system: str) -> Viewer:
    """A new campaign, with this person as its narrator."""
    game = game_of(system)
    data = {"options": game.options().stored(), "world": game.world().stored()}
    with one_writer(), transaction.atomic():
        campaign = Campaign.objects.create(name=name, system=system, data=data)
        return take_seat(campaign, person, Role.NARRATOR)


def take_seat(campaign: Campaign, person: Person, role: str, name: str = "") -> Viewer:
    """Seat someone who has never had a seat in this campaign."""
    seat = Seat(campaign=campaign, person=person, name=name or person.name, role=role)
    with writing(Viewer.at(seat)) as write:
        write.save_seat(seat)
        write.log("seat.taken", announce("seat.taken", who=who(seat)))
    return write.viewer
