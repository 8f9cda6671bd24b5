"""The parts of the journal that follow changes."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from campaigns.core.audience import EVERYONE
from campaigns.core.models import Role, Thing
from campaigns.core.viewer import Viewer
from campaigns.journal import shelves
from campaigns.journal.links import LINKABLE, backlinks
from campaigns.journal.pages import PAGE, STATUSES, TYPES, manages, wording_for
from campaigns.journal.reading import page_html, plain
from campaigns.journal.sharing import Readers
from campaigns.live.regions import region

MOST_TAGS_LISTED = 40
_TONES = {"active": "mixed", "done": "good", "failed": "bad"}


@dataclass(frozen=True)
class Cover:
    """What lists and headings show of a page."""

    viewer: Viewer
    thing: Thing

    @property
    def type(self) -> str:
        return _(TYPES[self.thing.data["type"]][0])

    @property
    def icon(self) -> str:
        return TYPES[self.thing.data["type"]][2]

    @property
    def status(self) -> str:
        return _(STATUSES[self.thing.status]) if self.thing.status else ""

    @property
    def tone(self) -> str:
        return _TONES.get(self.thing.status, "neutral")

    @property
    def readers(self) -> str:
        return Readers(self.viewer, self.thing.audience).label

    @property
    def summary(self) -> str:
        return plain(self.thing.data["text"][:300])[:160]


def shelf_link(viewer: Viewer, shelf: str, after: str = "") -> str:
    kind, _colon, value = shelf.partition(":")
    query = urlencode({name: text for name, text in ((kind, value), ("after", after)) if text})
    return viewer.link("journal") + (f"?{query}" if query else "")


@region("shelf", PAGE)
def shelf_region(viewer: Viewer, argument: str) -> str:
    after, _space, shelf = argument.partition(" ")
    counts = shelves.counts(viewer)
    labels = {shelves.ALL: _("All"), **{shelves.TYPE + type: _(names[1]) for type, names in TYPES.items()}}
    tags = sorted(
        (name for name in counts if name.startswith(shelves.TAG)), key=lambda tag: (-counts[tag], tag)
    )
    listed = sorted({*tags[:MOST_TAGS_LISTED], *([shelf] if shelf.startswith(shelves.TAG) else [])})

    def entry(name: str, label: str) -> tuple[str, int, str, bool]:
        return label, counts.get(name, 0), shelf_link(viewer, name), name == shelf

    found = shelves.stretch(viewer, shelf, after)
    return viewer.html(
        "journal/shelf.html",
        types=[entry(name, label) for name, label in labels.items() if name in counts or name == shelf],
        tags=[entry(name, name.removeprefix(shelves.TAG)) for name in listed],
        covers=[Cover(viewer, thing) for thing in found.pages],
        next=found.next and shelf_link(viewer, shelf, found.next),
        first=after and shelf_link(viewer, shelf),
        empty=not counts,
    )


@region("page", PAGE, "picture")
def page_region(viewer: Viewer, ref: str) -> str:
    thing = viewer.thing(ref, PAGE)
    return viewer.html(
        "journal/article.html",
        thing=thing,
        cover=Cover(viewer, thing),
        html=page_html(viewer, thing),
        tags=[(tag, shelf_link(viewer, shelves.TAG + tag)) for tag in thing.data["tags"]],
        statuses=[(status, _(label)) for status, label in STATUSES.items()],
        edits=viewer.may_write and viewer.may_edit(thing),
        manages=viewer.may_write and manages(viewer, thing),
        hidden=thing.audience != EVERYONE,
    )


@region("backlinks", PAGE)
def backlinks_region(viewer: Viewer, ref: str) -> str:
    return viewer.html("journal/backlinks.html", pages=backlinks(viewer, viewer.thing(ref, *LINKABLE)))


@region("page_overtaken", PAGE, need=Role.PLAYER)
def overtaken_region(viewer: Viewer, argument: str) -> str:
    """Above the editor, a word that the page has moved on."""
    ref, _dot, digest = argument.partition(".")
    moved_on = wording_for(viewer, viewer.thing(ref, PAGE)).digest != digest
    return viewer.html("journal/overtaken.html") if moved_on else ""


@region("quests", PAGE)
def quests_region(viewer: Viewer, argument: str) -> str:
    covers = [Cover(viewer, thing) for thing in shelves.open_quests(viewer)]
    return viewer.html("journal/quests.html", covers=covers)
