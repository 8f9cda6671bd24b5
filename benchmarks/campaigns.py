"""The campaigns that are timed. Each kind gives a list of tables; a table is its seats, narrator first."""

import random
from collections.abc import Callable
from itertools import cycle

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY

from benchmarks.client import CSRF_TOKEN
from benchmarks.growing import furnish, grow
from campaigns.accounts.devices import SessionStore
from campaigns.core.refs import new_ref
from campaigns.core.viewer import Viewer
from campaigns.models import Person
from rules.registry import GAMES
from rushlight.demo.filling import Demo, fill_campaign

PARTY = 6
Table = list[dict[str, str]]


def _host() -> Person:
    first = not Person.objects.filter(is_owner=True).exists()
    return Person.objects.create(name="Narrator", username=new_ref(), invited=True, is_owner=first)


def _seat(viewer: Viewer, page: str) -> dict[str, str]:
    person, session = viewer.seat.person, SessionStore()
    assert person
    session[SESSION_KEY] = str(person.pk)
    session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[-1]
    session[HASH_SESSION_KEY] = person.get_session_auth_hash()
    session.create()
    cookie = f"{settings.SESSION_COOKIE_NAME}={session.session_key}; {settings.CSRF_COOKIE_NAME}={CSRF_TOKEN}"
    return {"cookie": cookie, "page": page, "base": viewer.link("campaign"), "game": viewer.campaign.system}


def _seated(demo: Demo) -> Table:
    demo.chance = random.Random()  # no two runs have the same characters
    for number in range(len(demo.players), PARTY):
        demo.add_character({"player": f"Player {number + 1}", "name": f"Wanderer {number + 1}"})
    players = [_seat(each, each.link("sheet", demo.things[name].ref)) for name, each in demo.players.items()]
    return [_seat(demo.narrator, demo.narrator.link("table")), *players]


def grown(system: str, events: str, npcs: str, pages: str) -> list[Table]:
    """The game's demo, with a party of six, and this much more."""
    demo = fill_campaign(system, _host())
    table = _seated(demo)
    furnish(demo.narrator)
    grow(demo.narrator, int(events), int(npcs), int(pages))
    return [table]


def crowd(count: str) -> list[Table]:
    """Parties of six who have just sat down, in each game by turns."""
    return [_seated(Demo(system, _host())) for system, _ in zip(cycle(GAMES), range(int(count)))]


KINDS: dict[str, Callable[..., list[Table]]] = {
    "new": lambda system: grown(system, "0", "3", "5"),
    "large": lambda system: grown(system, "100000", "1000", "5000"),
    "grown": grown,
    "crowd": crowd,
}
