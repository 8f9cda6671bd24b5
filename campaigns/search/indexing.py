"""Keeps the search rows in step with things and table talk."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any

from django.dispatch import receiver

from campaigns.core.kinds import events_saved, thing_saved
from campaigns.core.models import Campaign, Event, Thing
from campaigns.core.write import Write
from campaigns.search.folding import words_of
from campaigns.search.models import SearchRow
from campaigns.search.sources import SOURCES, TALK, Document

# Signs that no word holds set apart a row's title words, and its campaign and group.
IN_TITLE = "§"
_SCOPE = "¤"


def scope(campaign: Campaign, group: str = "") -> str:
    return f"{_SCOPE}{campaign.ref}{'talk' if group == TALK else 'things'}"


def _words(campaign: Campaign, document: Document) -> str:
    title = words_of(" ".join((document.title, *document.aliases)))
    words = [scope(campaign, document.group), *(IN_TITLE + word for word in title), *title]
    return " ".join(dict.fromkeys([*words, *words_of(document.text)]))


def _documents(campaign: Campaign, thing: Thing) -> list[Document]:
    source = SOURCES.get(thing.kind)
    return list(dict.fromkeys(source(campaign, thing))) if source and not thing.binned else []


def index_things(campaign: Campaign, things: Iterable[Thing]) -> None:
    """For things that have no rows yet."""
    SearchRow.objects.bulk_create(
        SearchRow(
            thing=thing,
            audience=document.audience,
            group=document.group,
            title=document.title,
            text=document.text,
            words=_words(campaign, document),
        )
        for thing in things
        for document in _documents(campaign, thing)
    )


def said_in(event: Event) -> str:
    """Nothing, once a message has been redacted."""
    title = event.record.get("title", {})
    spoken = event.kind == TALK and title.get("key") == "text" and not event.undone
    return str(title.get("args", {}).get("text", "")) if spoken else ""


def index_events(campaign: Campaign, events: Iterable[Event]) -> None:
    """For events that have no rows yet."""
    SearchRow.objects.bulk_create(
        SearchRow(event=event, group=TALK, words=_words(campaign, Document(TALK, "", said)))
        for event in events
        if (said := said_in(event))
    )


@receiver(thing_saved)
def _follow_thing(write: Write, thing: Thing, before: Mapping[str, Any], **_: Any) -> None:
    if thing.kind not in SOURCES:
        return
    if before:
        was = copy(thing)
        vars(was).update(before)
        if _documents(write.campaign, was) == _documents(write.campaign, thing):
            return  # most saves change only numbers, and cost no query here
        SearchRow.objects.filter(thing=thing).delete()
    index_things(write.campaign, [thing])


@receiver(events_saved)
def _follow_talk(write: Write, events: Sequence[Event], created: bool, **_: Any) -> None:
    if not created:
        SearchRow.objects.filter(event__in=events).delete()
    index_events(write.campaign, events)
