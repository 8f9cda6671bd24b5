"""What features register so that their things can be found."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.core.audience import EVERYONE
from campaigns.core.models import Campaign, Thing
from rules.translation import gettext_noop

TALK = "talk"
ITEM = "item"


class Document(NamedTuple):
    """Something to find. Of several with one group and title, a viewer is shown the best match."""

    group: str  # the thing's kind, or ITEM for something it holds
    title: str
    text: str = ""
    audience: str = EVERYONE  # narrows the thing's own
    aliases: tuple[str, ...] = ()


Source = Callable[[Campaign, Thing], Iterable[Document]]
SOURCES: dict[str, Source] = {}


@dataclass(frozen=True)
class Group:
    label: str  # untranslated
    icon: str


GROUPS = {ITEM: Group(gettext_noop("Item"), "chest"), TALK: Group(gettext_noop("Table talk"), "whisper")}


def searchable(*kinds: str) -> Callable[[Source], Source]:
    """Register `documents(campaign, thing)`. It runs on every save, so keep it quick."""

    def register(source: Source) -> Source:
        SOURCES.update(dict.fromkeys(kinds, source))
        return source

    return register
