"""What features register at start-up, so that the core need not know what a character or a page is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.dispatch import Signal

from campaigns.core.models import Campaign, Thing
from rules.game import Tone

if TYPE_CHECKING:
    from campaigns.core.viewer import Viewer


def _by_narrator_or_owner(viewer: Viewer, thing: Thing) -> bool:
    return viewer.narrates or thing.owner == viewer.seat.ref


def _to_narrators(viewer: Viewer, thing: Thing) -> dict[str, Any] | None:
    return thing.data if viewer.narrates else None


def all_of_it(viewer: Viewer, thing: Thing) -> dict[str, Any]:
    """`seen`, for a kind whose data holds no secret from those who see the thing."""
    return dict(thing.data)


@dataclass(frozen=True, kw_only=True)
class ThingKind:
    name: str
    label: str  # untranslated
    icon: str = ""
    route: str = ""  # the name of its page's URL, which takes its ref
    most: int | None = None  # that can be made in one campaign, counting those in the bin
    # Raises a Refusal if the data is not valid. Run after an undo, and on import.
    # If it returns the data as a `Value`, an import stores that, with its defaults filled in.
    check: Callable[[Campaign, Thing], object] = lambda campaign, thing: None
    may_edit: Callable[[Viewer, Thing], bool] = _by_narrator_or_owner
    # Its numbers are for narrators only, even when its name is known.
    is_closed: Callable[[Thing], bool] = lambda thing: False
    # Its data as a viewer in its audience may export it, still fit for `check`. None leaves the thing out.
    seen: Callable[[Viewer, Thing], dict[str, Any] | None] = _to_narrators


THING_KINDS: dict[str, ThingKind] = {}
EVENT_TEMPLATES: dict[str, str] = {}
SITE_WORDS: dict[str, str] = {}
SITE_TONES: dict[str, Tone] = {}

# Sent inside the write, undo included, with `write`, `thing`, `changed` (field names) and `before`
# (those fields' old values; empty for a new thing).
thing_saved = Signal()
# Sent with `campaign` and `thing` just before a thing's row goes for good, alone or with its campaign.
# The transaction may yet roll back, so delete files in `transaction.on_commit`.
thing_erased = Signal()
# Sent inside the write, with `write`, `events` and `created`.
events_saved = Signal()


def register_thing(kind: ThingKind) -> None:
    THING_KINDS[kind.name] = kind


def register_event(kind: str, template: str) -> None:
    """Show events of this kind with their own template, which extends log/entry.html."""
    EVENT_TEMPLATES[kind] = template


def register_words(words: Mapping[str, str], tones: Mapping[str, Tone] | None = None) -> None:
    """Phrases for events that belong to no game. Logs store the keys: never drop one."""
    SITE_WORDS.update(words)
    SITE_TONES.update(tones or {})
