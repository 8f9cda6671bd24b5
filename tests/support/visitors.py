"""Browsers that come in through the front door, with no cookies to begin with."""

from django.conf import settings
from django.test import Client
from django.urls import reverse

from campaigns.accounts.credentials import give_name, give_password
from campaigns.invites.links import Invite
from campaigns.journal.pages import PAGE, Page
from campaigns.models import Person

PASSWORD = "tallow and reeds"


class Visitor:
    def __init__(self, client=None, address="192.168.1.20"):
        self.client = client or Client(REMOTE_ADDR=address)

    def get(self, path):
        return self.client.get(path)

    def post(self, path, **data):
        return self.client.post(path, data, headers={"HX-Request": "true"})

    def sign_in(self, name, password=PASSWORD, **data):
        return self.post("/sign-in/", name=name, password=password, **data)

    @property
    def person(self):
        cookie = self.client.cookies.get(settings.SESSION_COOKIE_NAME)
        return Person.objects.filter(devices=cookie.value).first() if cookie else None

    def can_open(self, table, route="table"):
        return self.get(table.player.url(route)).status_code == 200


def account(name, person=None, **fields):
    person = person or Person(**fields)
    give_name(person, name)
    give_password(person, PASSWORD)
    person.save()
    return person


def invite_path(table, role="player"):
    return reverse("join", args=[Invite(table.campaign, role).token])


def reason(response):
    assert response.status_code >= 400, response.status_code
    return response.json()["reason"]


def private_note(member, name, **fields):
    with member.writing() as write:
        own = {"audience": member.person.private_key, "owner": member.seat.ref}
        return write.create(PAGE, name, undoable=False, data=Page().stored(), **own, **fields)
