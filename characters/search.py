"""What search and journal links may find of characters, NPCs and the stash."""

from collections.abc import Iterator, Mapping
from typing import Any

from campaigns.core.audience import EVERYONE, NARRATORS, audience_of
from campaigns.core.kinds import THING_KINDS
from campaigns.core.models import Campaign, Thing
from campaigns.journal.links import LINKABLE
from campaigns.search.sources import ITEM, Document, searchable
from characters.stash.stash import STASH
from characters.storage import BOTH, CHARACTER

LINKABLE.update(BOTH)


def _line(*texts: str) -> str:
    return " ".join(" ".join(texts).split())


def _items(holder: Mapping[str, Any], audience: str) -> Iterator[Document]:
    for item in holder.get("items", ()):
        yield Document(ITEM, item["name"], _line(item.get("text", "")), audience)


@searchable(*BOTH)
def _character(campaign: Campaign, thing: Thing) -> Iterator[Document]:
    description = thing.data.get("description", "")
    yield Document(thing.kind, thing.name, _line(description))
    persona = thing.data.get("persona", {})
    if private := _line(
        *(persona.get(key, "") for key in ("role", "want", "manner")), thing.data.get("notes", "")
    ):
        readers = audience_of(NARRATORS, thing.owner if thing.kind == CHARACTER and not persona else "")
        yield Document(thing.kind, thing.name, _line(description, private), readers)
    closed = THING_KINDS[thing.kind].is_closed(thing)
    yield from _items(thing.data["sheet"], NARRATORS if closed else EVERYONE)


@searchable(STASH)
def _stash(campaign: Campaign, thing: Thing) -> Iterator[Document]:
    return _items(thing.data, EVERYONE)
