"""Pages in search, and the completion of [[links]]."""

from collections.abc import Iterator

from campaigns.core.audience import EVERYONE, NARRATORS
from campaigns.core.models import Campaign, Thing
from campaigns.core.viewer import Viewer
from campaigns.journal.links import LINKABLE, resolve
from campaigns.journal.pages import PAGE, wording_of
from campaigns.journal.reading import plain
from campaigns.journal.shelves import stretch
from campaigns.journal.wikilinks import key_of, link_to
from campaigns.search.finding import by_title, starts_in
from campaigns.search.sources import Document, searchable

MOST_COMPLETIONS = 8


@searchable(PAGE)
def _page(campaign: Campaign, thing: Thing) -> Iterator[Document]:
    for audience in (EVERYONE, NARRATORS) if thing.data["passages"] else (EVERYONE,):
        wording = wording_of(thing, secrets=audience == NARRATORS)
        text = " ".join([plain(wording.text.replace("%%", " ")), *(f"#{tag}" for tag in wording.tags)])
        yield Document(PAGE, thing.name, text.strip(), audience, wording.aliases)


def completions(viewer: Viewer, typed: str) -> list[tuple[Thing, str]]:
    """Things whose names have words that start so, each with the link that leads to it."""
    if starts := starts_in(typed):
        rows = by_title(viewer, starts, LINKABLE).defer("text")[: 2 * MOST_COMPLETIONS]
        things = list(dict.fromkeys(row.thing for row in rows if row.thing))[:MOST_COMPLETIONS]
    else:
        things = stretch(viewer).pages[:MOST_COMPLETIONS]
    first = {target.ref for target in resolve(viewer, {key_of(thing.name) for thing in things}).values()}
    return [(thing, link_to(thing, by_ref=thing.ref not in first)) for thing in things]
