"""What an imported row must satisfy, beyond its shape, for pages to show it and undo to apply it."""

from collections.abc import Hashable, Mapping
from io import BytesIO
from typing import Any

from django.utils.translation import gettext as _
from pydantic import Field, StrictBool
lazy from PIL import Image

from campaigns.core.changes import Change
from campaigns.core.kinds import EVENT_TEMPLATES, THING_KINDS
from campaigns.core.models import Campaign, Event, Thing
from campaigns.core.secrecy import named_in
from campaigns.core.viewer import Viewer
from campaigns.core.write import CAMPAIGN
from campaigns.log.entries import Entry, shown_parts
from campaigns.pictures.decoding import SIZES
from rules.errors import Refusal
from rules.records import Record
from rules.values import Value
from rushlight.transfer.format import Number, RefOrBlank, Row, Status, Title
from rushlight.transfer.selection import LOCAL

MOST_SHAPES = 10_000
# What a check or a template may raise when data is not as its own code would have written it.
SURPRISES = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, AssertionError)


class Shown(Row):
    ref: RefOrBlank
    at: Number


class Step(Row):
    id: str
    at: int = Field(ge=0, le=10**6, strict=True)


class StoredChange(Row):
    ref: RefOrBlank
    path: list[str | Step] = Field(min_length=1)
    before: Any = None
    after: Any = None


class Column(Row):
    """What a change may put in each of a thing's columns."""

    kind: str = ""
    name: Title = ""
    status: Status = ""
    audience: str = ""
    owner: RefOrBlank = ""
    binned: StrictBool = False


def campaign_data(campaign: Campaign) -> dict[str, Any]:
    game, data = campaign.game, {key: value for key, value in campaign.data.items() if key not in LOCAL}
    if data.get("shown"):
        data["shown"] = Shown.checked(data["shown"]).stored()
    return data | {
        "options": game.options.checked(data.get("options", {})).stored(),
        "world": game.world.checked(data.get("world", {})).stored(),
    }


def _known_kind(kind: str) -> None:
    if kind not in THING_KINDS:
        raise Refusal(_("This Rushlight has no kind of thing called “{kind}”.").format(kind=kind[:20]))


def check_thing(campaign: Campaign, thing: Thing) -> None:
    """Its data is put in the form that the kind stores."""
    _known_kind(thing.kind)
    checked = THING_KINDS[thing.kind].check(campaign, thing)
    if isinstance(checked, Value):
        thing.data = checked.stored()


def check_changes(changes: list[Change]) -> bool:
    """Whether undo may apply them. It checks the data that results, but not for a field that has gone."""
    recast = {change.get("ref") for change in changes if change.get("path") == ["kind"]}
    safe = True
    for change in changes:
        column, *inside = StoredChange.checked(change).path
        sides = [change[side] for side in ("before", "after") if side in change]
        if column == "data" and inside and sides:
            safe &= inside[0] not in LOCAL if change["ref"] == CAMPAIGN else True
            dropped = len(inside) == 1 and "before" not in change
            safe &= not dropped or change["ref"] in (CAMPAIGN, *recast)
        elif not inside and len(sides) == 2 and (change["ref"] != CAMPAIGN or column == "name"):
            for side in sides:
                Column.checked({str(column): side})
                if column == "kind":
                    _known_kind(side)
        else:
            raise Refusal(_("It holds a change that undo could not apply."))
    return safe


class Nameless(Viewer):
    """Phrases records without looking anything up."""

    def name_of(self, ref: str) -> str:
        return ""


class Proofreader:
    """Reads each event as the log would."""

    def __init__(self, viewer: Viewer, things: Mapping[str, object]) -> None:
        self.viewer, self.things = Nameless(viewer.campaign, viewer.seat), things
        self._shapes: set[Hashable] = set()

    def named(self, event: Event, stored: dict[str, Any]) -> set[str]:
        """The things that one of its records names."""
        record = Record.checked(stored)
        named = {ref for ref in named_in(record) if ref in self.things}
        try:
            self.viewer.phrase(record.title)
            shown_parts(self.viewer, record)
            if event.kind in EVENT_TEMPLATES:
                self._render(event, record, named)
        except Exception as error:  # whatever it is, the log's page would meet it too
            raise Refusal(
                _("The log could not show this entry ({cause}).").format(cause=repr(error))
            ) from None
        return named

    def _render(self, event: Event, record: Record, named: set[str]) -> None:
        """Templates are slow, so it is done once for events that are alike."""
        shape = (event.kind, record.title.key, len(named), *map(type, record.entries), repr(event.extra))
        if shape not in self._shapes:
            entry = Entry(self.viewer, event)
            vars(entry).update(record=record, about=sorted(named))
            self.viewer.html(EVENT_TEMPLATES[event.kind], entry=entry, event=event, about=" ".join(named))
            if len(self._shapes) < MOST_SHAPES:
                self._shapes.add(shape)


def check_picture(content: bytes, size: str) -> tuple[int, int]:
    """It is kept as it is, so it must be what we would have written: a still WebP with only its pixels."""
    try:
        with Image.open(BytesIO(content), formats=["WEBP"]) as image:
            bare = not getattr(image, "is_animated", False) and not {"exif", "xmp"} & image.info.keys()
            whole = int.from_bytes(content[4:8], "little") + 8 == len(content)
            if bare and whole and max(image.size) <= SIZES[size]:
                image.load()
                return image.size
    except OSError, ValueError, SyntaxError, EOFError, RuntimeError, Image.DecompressionBombError:
        pass
    raise Refusal(_("That picture is damaged, or is not as Rushlight wrote it."))
