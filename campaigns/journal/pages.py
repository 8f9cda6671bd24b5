"""How a page is kept as a thing, and its wording as one reader may know it."""

from typing import Annotated, Literal

from django.utils.translation import gettext as _
from pydantic import AfterValidator, ConfigDict, Field

from campaigns.core.models import LONGEST_NAME, Thing
from campaigns.core.text import digest_of, one_line, printable
from campaigns.core.viewer import Viewer
from campaigns.journal.models import Revision
from campaigns.journal.passages import Passage, joined
from rules.errors import Refusal
from rules.translation import gettext_noop
from rules.values import Value

PAGE = "page"
QUEST = "quest"
ACTIVE = "active"

LONGEST_TEXT = 100_000
LONGEST_STORED = 5 * LONGEST_TEXT  # a player's words and a narrator's passages add up
MOST_LINES = 5_000
MOST_PASSAGES = 200
MOST_LINKS = 1_000
MOST_CELLS = 50_000
MOST_TAGS = 30
LONGEST_TAG = 60
DEEPEST = 10

PageType = Literal["place", "person", "faction", "quest", "lore", "handout"]
# The name of one, the name of several, and the icon.
TYPES = {
    "place": (gettext_noop("Place"), gettext_noop("Places"), "map"),
    "person": (gettext_noop("Person"), gettext_noop("People"), "person"),
    "faction": (gettext_noop("Faction"), gettext_noop("Factions"), "shield"),
    "quest": (gettext_noop("Quest"), gettext_noop("Quests"), "flag"),
    "lore": (gettext_noop("Lore"), gettext_noop("Lore"), "book"),
    "handout": (gettext_noop("Handout"), gettext_noop("Handouts"), "hand"),
}
# A quest's is its thing's status. Other pages have none.
STATUSES = {
    "rumoured": gettext_noop("Rumoured"),
    ACTIVE: gettext_noop("Active"),
    "done": gettext_noop("Done"),
    "failed": gettext_noop("Failed"),
}


def _listed(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(one_line, names))))


def _as_tags(tags: tuple[str, ...]) -> tuple[str, ...]:
    return _listed(tuple(tag.lstrip("#").replace(",", " ").lower()[:LONGEST_TAG] for tag in tags))


Tags = Annotated[
    tuple[Annotated[str, Field(max_length=LONGEST_TAG)], ...],
    Field(title=gettext_noop("Tags"), max_length=MOST_TAGS),
    AfterValidator(_as_tags),
]
Aliases = Annotated[
    tuple[Annotated[str, Field(max_length=LONGEST_NAME)], ...],
    Field(title=gettext_noop("Other names"), max_length=MOST_TAGS),
    AfterValidator(_listed),
]


class Page(Value):
    """A page's `data`. Its title is the thing's name."""

    model_config = ConfigDict(str_strip_whitespace=False)

    type: PageType = "lore"
    text: str = ""  # the open text, with no secret passage in it
    passages: tuple[Passage, ...] = ()
    tags: Tags = ()
    aliases: Aliases = ()
    locked: bool = False  # only its author and the narrators may edit it


class Wording(Value):
    """What someone writes, or reads in the editor. For a narrator, the text has its %%passages%% in it."""

    title: Annotated[
        str, Field(title=gettext_noop("Title"), max_length=LONGEST_NAME), AfterValidator(one_line)
    ]
    type: PageType = "lore"
    status: Literal["rumoured", "active", "done", "failed"] = "active"  # counts for quests only
    tags: Tags = ()
    aliases: Aliases = ()
    text: Annotated[
        str,
        Field(title=gettext_noop("Text"), max_length=LONGEST_TEXT),
        AfterValidator(lambda text: printable(text).strip()),
    ] = ""

    @property
    def digest(self) -> str:
        return digest_of(self.model_dump_json())


def page_of(saved: Thing | Revision) -> Page:
    return Page.checked(saved.data)


def wording_of(saved: Thing | Revision, *, secrets: bool) -> Wording:
    page = page_of(saved)
    # Not checked again: a player's words and a narrator's passages may together pass the limit on length.
    return Wording.model_construct(
        title=saved.name,
        type=page.type,
        status=saved.status or ACTIVE,  # type: ignore[arg-type]
        tags=page.tags,
        aliases=page.aliases,
        text=joined(page.text, page.passages if secrets else ()).strip(),
    )


def wording_for(viewer: Viewer, saved: Thing | Revision) -> Wording:
    return wording_of(saved, secrets=viewer.narrates)


def check_stored(thing: Thing) -> Page:
    page = page_of(thing)
    places = [*(passage.at for passage in page.passages), len(page.text)]
    text = "".join([page.text, *(passage.text for passage in page.passages)])
    unfit = len(text) > LONGEST_STORED or printable(text) != text
    if unfit or places != sorted(places) or thing.status not in (STATUSES if page.type == QUEST else ("",)):
        raise Refusal(_("The page “{name}” is damaged.").format(name=thing.name))
    return page


def manages(viewer: Viewer, thing: Thing) -> bool:
    """May share it, lock it and bin it."""
    return viewer.narrates or (viewer.plays and thing.owner == viewer.seat.ref)


def is_private(audience: str) -> bool:
    return audience.startswith("@")
