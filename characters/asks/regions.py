"""The button on a player's page, and the card in which the answers gather."""

from collections.abc import Iterator
from typing import NamedTuple

from campaigns.core.directory import listings
from campaigns.core.models import Thing
from campaigns.core.viewer import Viewer
from campaigns.live.regions import region
from campaigns.log.entries import Entry, ShownThrow, shown_parts
from characters.asks.answering import Call
from characters.asks.ask import ASK, Ask, Part, shown_asks
from characters.asks.terms import Wanted
from characters.scenes import scene_for
from characters.sheets.regions import own_characters
from characters.storage import BOTH, shown_in_play
from rules.records import Line, Record, Throw


class Row(NamedTuple):
    ref: str
    name: str
    waiting: bool
    rolled: bool
    notes: list[str]
    throws: list[ShownThrow | str]
    call: Call | None  # for a narrator, while it can be answered


class Card(NamedTuple):
    thing: Thing
    what: str
    stakes: str
    notes: list[str]
    rows: list[Row]
    verdict: list[ShownThrow | str]
    finished: bool


def _known_parts(viewer: Viewer, ask: Ask) -> list[Part]:
    found = listings(viewer.campaign, [part.id for part in ask.parts])
    return [part for part in ask.parts if (listing := found[part.id]) and viewer.sees(listing.audience)]


def _card(viewer: Viewer, thing: Thing, ask: Ask, parts: list[Part]) -> Card:
    wanted = Wanted(viewer.campaign.game, ask.action)
    playing = {each.ref: each for each in shown_in_play(viewer.campaign)}
    events = viewer.events().filter(number__in=[part.event for part in parts if part.event]).defer("changes")
    records = {event.number: Entry(viewer, event).record for event in events}

    def shown(part: Part, *, throws: bool) -> list[ShownThrow | str]:
        if not (record := records.get(part.event or 0)):
            return []
        own = (each for each in record.entries if isinstance(each, Throw) and each.who == part.id)
        lines = (each for each in record.entries if isinstance(each, Line))
        return shown_parts(viewer, Record(title=record.title, entries=tuple(own if throws else lines)))

    # A closed sheet's terms stay with the narrator.
    told = {
        part.id: wanted.told(part.terms, scene_for(viewer, playing[part.id]))
        for part in parts
        if part.id in playing and viewer.sees_inside(playing[part.id])
    }
    what, notes = next(iter(told.values()), (wanted.label, []))
    answers = viewer.narrates and viewer.may_write
    rows = [
        Row(
            part.id,
            viewer.name_of(part.id),
            part.waiting,
            bool(part.event),
            told[part.id][1] if wanted.is_contest and part.id in told else [],
            shown(part, throws=True),
            Call(viewer, thing, ask, playing[part.id])
            if answers and part.waiting and part.id in playing
            else None,
        )
        for part in parts
    ]
    if wanted.is_contest:
        return Card(thing, what, ask.stakes, [], rows, shown(parts[0], throws=False), ask.finished)
    return Card(thing, what, ask.stakes, notes, rows, [], ask.finished)


@region("asks", ASK, *BOTH)
def asks(viewer: Viewer, argument: str) -> str:
    cards = [
        _card(viewer, thing, ask, parts)
        for thing, ask in shown_asks(viewer)
        if (parts := _known_parts(viewer, ask))
    ]
    return viewer.html("asks/cards.html", cards=cards) if cards else ""


def _calls(viewer: Viewer) -> Iterator[Call]:
    own = {thing.ref: thing for thing in own_characters(viewer)}
    for thing, ask in shown_asks(viewer):
        for part in ask.parts:
            if (
                part.waiting
                and part.id in own
                and not (call := Call(viewer, thing, ask, own[part.id])).barred
            ):
                yield call


@region("call", ASK, *BOTH)
def call(viewer: Viewer, argument: str) -> str:
    """The oldest only, so that a newer one never moves the button."""
    calls = list(_calls(viewer)) if viewer.plays and not viewer.campaign.archived else []
    if not calls:
        return ""
    several = len(own_characters(viewer)) > 1
    return viewer.html("asks/call.html", call=calls[0], more=len(calls) - 1, several=several)
