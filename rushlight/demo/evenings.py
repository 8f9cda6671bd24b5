"""Gives a demo its journal, last week's session with its recap, and next week's date."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from itertools import cycle
from typing import Any

from django.utils import timezone

from campaigns.core.audience import EVERYONE, NARRATORS
from campaigns.core.viewer import Viewer
from campaigns.core.write import writing
from campaigns.journal.operations import create_page
from campaigns.journal.pages import Wording
from campaigns.models import Event
from campaigns.sessions import planning
from campaigns.sessions.session import SESSION, Answer, amend
from characters.sessions import running
from characters.sessions.recaps import publish_recap

ANSWERS: tuple[Answer, ...] = ("yes", "yes", "maybe", "no")
APART = timedelta(seconds=100)


def add_pages(narrator: Viewer, entries: list[Mapping[str, Any]]) -> None:
    with writing(narrator) as write:
        for entry in entries:
            wording = Wording.checked({name: value for name, value in entry.items() if name != "shared"})
            create_page(write, wording, EVERYONE if entry.get("shared") else NARRATORS, logged=False)


@contextmanager
def last_week(narrator: Viewer) -> Iterator[None]:
    """Whatever is played inside this block becomes a past session."""
    with writing(narrator) as write:
        ref = running.start(write).ref
    yield
    with writing(narrator) as write:
        thing = write.viewer.thing(ref, SESSION)
        running.end(write, thing)
        publish_recap(write, thing)
    with writing(narrator) as write:
        thing = write.viewer.thing(ref, SESSION)
        began = timezone.now().replace(hour=19, minute=0, second=0, microsecond=0) - timedelta(days=6)
        events = list(write.campaign.events.only("number"))
        for event in events:
            event.at = began + APART * (event.number - thing.data["first"])
        Event.objects.bulk_update(events, ["at"])
        amend(write, thing, undoable=False, began=began, finished=max(event.at for event in events))


def plan_next(narrator: Viewer, players: list[Viewer]) -> None:
    """The first player, whose link the demo gives out, has yet to answer."""
    when = (timezone.now() + timedelta(days=8)).replace(hour=19, minute=0).strftime(planning.TYPED)
    with writing(narrator) as write:
        place = f"{write.viewer.name_of(narrator.seat.ref)}’s kitchen table"
        ref = planning.schedule(write, planning.Plan(when=when, zone="UTC", place=place)).ref
    for player, given in zip(players[1:], cycle(ANSWERS)):
        with writing(player) as write:
            planning.answer(write, write.viewer.thing(ref, SESSION), given)
