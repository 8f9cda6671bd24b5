"""A campaign with a fixed cast of people, used through its URLs."""

import random
from dataclasses import dataclass
from functools import cached_property

import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse

from campaigns.core.starting import start_campaign, take_seat
from campaigns.core.viewer import Viewer
from campaigns.core.write import writing
from campaigns.log.entries import Entry
from campaigns.models import Campaign, Person, Seat, Thing
from characters.creation.drafts import make_whole
from characters.roster import add_npc
from rules.dice import Dice


@dataclass
class Member:
    person: Person
    seat: Seat

    @cached_property
    def client(self):
        client = Client()
        client.force_login(self.person, backend="django.contrib.auth.backends.ModelBackend")
        return client

    @property
    def device(self):
        return self.client.cookies[settings.SESSION_COOKIE_NAME].value

    @property
    def viewer(self):
        return Viewer.at(Seat.objects.get(pk=self.seat.pk))

    def url(self, route, *args):
        return reverse(route, args=[self.seat.campaign.ref, *(getattr(arg, "ref", arg) for arg in args)])

    def get(self, route, *args, **query):
        return self.client.get(self.url(route, *args), query)

    def post(self, route, *args, key="", faces=None, **data):
        """As the script sends it. `faces` scripts the dice; `__` in a name stands for a dot."""
        data = {
            name[:1] + name[1:].replace("__", "."): getattr(value, "ref", value)
            for name, value in data.items()
        }
        if faces is not None:
            data |= {"real": "on", "faces": faces}
        return self.client.post(
            self.url(route, *args), data, headers={"HX-Request": "true", "Rushlight-Key": key}
        )

    def do(self, thing, action, /, **data):
        """Take an action that must go through. With no character, it is the table's."""
        response = self.post("do", thing, action, **data) if thing else self.post("table_do", action, **data)
        assert response.status_code == 200, response.content
        return response

    def writing(self, **options):
        return writing(self.viewer, **options)

    def log(self):
        """The log as this member reads it, oldest first."""
        viewer = self.viewer
        return [Entry(viewer, event).sentence for event in viewer.events().order_by("number")]


class Table:
    """A narrator (Nia), two players (Pat, Oli), a spectator (Sam), and another campaign's narrator."""

    def __init__(self, system="aoad"):
        self.system = system
        self.narrator = self._narrator("Nia", "The Salt Road")
        self.player = self.seat("Pat", "player")

    def _narrator(self, name, campaign):
        person = Person.objects.create(
            name=name, username=f"{name.lower()}{Person.objects.count()}", invited=True
        )
        return Member(person, start_campaign(person, campaign, self.system).seat)

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.narrator.seat.campaign_id)

    def seat(self, name, role):
        person = Person.objects.create(name=name)
        return Member(person, take_seat(self.campaign, person, role).seat)

    @cached_property
    def other(self):
        return self.seat("Oli", "player")

    @cached_property
    def spectator(self):
        return self.seat("Sam", "spectator")

    @cached_property
    def outsider(self):
        """Their `url` leads to their own campaign: use `outsider.client.get(table.player.url(...))`."""
        return self._narrator("Xan", "Elsewhere")

    def character(self, name="Wren", member=None, **fields):
        """A seeded character, with some of its sheet's fields set."""
        with (member or self.player).writing(dice=Dice(random.Random(name))) as write:
            thing = make_whole(write, name)
            sheet = write.campaign.game.sheet.checked({**thing.data["sheet"], **fields})
            write.update(thing, undoable=False, data={**thing.data, "sheet": sheet.stored()})
        return thing

    def npc(self, name="Grix", revealed=False, **fields):
        with self.narrator.writing() as write:
            thing = add_npc(write, name, write.campaign.game.sheet.checked(fields))
            if revealed:
                write.update(thing, audience="*")
        return thing

    def sheet(self, thing):
        return self.campaign.game.sheet.checked(Thing.objects.get(pk=thing.pk).data["sheet"])

    @property
    def last_event(self):
        return self.campaign.events.exclude(audience="").latest("number")


@pytest.fixture
def table(db):
    """An Adventures on a Dime campaign. For another game, use `Table("add")` with the `db` fixture."""
    return Table()
