"""What a campaign's zip holds. Things and seats go by their refs, and events by their numbers."""

from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, ConfigDict, Field

from campaigns.core.models import LONGEST_NAME
from rules.values import Value
from rushlight.archives import MEGABYTE, Limits

VERSION = 1
CAMPAIGN_FORMAT = "rushlight-campaign"

MANIFEST = "manifest.json"
SEATS = "seats.jsonl"
THINGS = "things.jsonl"
REVISIONS = "revisions.jsonl"
NAMES = "names.jsonl"
LINKS = "links.jsonl"
EVENTS = "events.jsonl"
JOURNAL = "journal/"

MOST_MEGABYTES = 1200
LIMITS = Limits(entries=200_000, unpacked=4096 * MEGABYTE)
LONGEST_LINE = 8 * MEGABYTE
MOST_ROWS = {
    SEATS: 5_000,
    THINGS: 100_000,
    REVISIONS: 1_000_000,
    NAMES: 200_000,
    LINKS: 1_000_000,
    EVENTS: 2_000_000,
}

# With the letters and length of `new_ref`, no seat's key can be part of another key.
SeatRef = Annotated[str, Field(pattern=r"^[a-hjkmnp-z2-9]{10}$")]
Ref = Annotated[str, Field(pattern=r"^[a-z0-9_-]{1,10}$")]
RefOrBlank = Annotated[str, Field(pattern=r"^[a-z0-9_-]{0,10}$")]
Title = Annotated[str, Field(max_length=LONGEST_NAME)]
Status = Annotated[str, Field(max_length=20)]
Number = Annotated[int, Field(ge=0, le=10**9)]
Data = dict[str, Any]


def picture_file(ref: str, size: str) -> str:
    return f"pictures/{ref}-{size}.webp"


class Row(Value):
    model_config = ConfigDict(str_strip_whitespace=False)


class CampaignRow(Row):
    name: Title = Field(min_length=1)
    system: str
    archived: bool
    created: AwareDatetime
    last_event: Number
    data: Data


class Manifest(Row):
    format: str = CAMPAIGN_FORMAT
    version: int = VERSION
    scope: Literal["complete", "narrator", "player"]
    left_out: str  # in words, for whoever opens the zip
    narrator: SeatRef  # the seat that the importer takes
    campaign: CampaignRow
    rows: dict[str, Number]  # in each file
    lost_pictures: tuple[Ref, ...]  # whose files the exporting server no longer had


class SeatRow(Row):
    ref: SeatRef
    name: str = Field(max_length=60)
    role: Literal["spectator", "player", "narrator"]
    left: bool
    removed: bool


class ThingRow(Row):
    ref: Ref
    kind: str
    name: Title
    status: Status
    audience: str
    owner: RefOrBlank
    binned: bool
    data: Data


class RevisionRow(Row):
    page: Ref
    ref: Ref
    at: AwareDatetime
    author: RefOrBlank
    audience: str
    name: Title
    status: Status
    data: Data


class NameRow(Row):
    """A name that a thing used to have."""

    thing: Ref
    key: Title
    audience: str


class LinkRow(Row):
    """A link that the page's owner did not write, or that follows a thing since renamed."""

    page: Ref
    key: Title
    author: RefOrBlank
    target: RefOrBlank


class EventRow(Row):
    number: Number = Field(ge=1)
    at: AwareDatetime
    kind: str = Field(pattern=r"^[\w.-]{1,60}$")
    actor: RefOrBlank
    audience: str
    rolled: bool
    real_dice: bool
    undoable: bool
    undone: bool
    record: Data
    narrators_record: Data
    extra: Data
    changes: list[Data]
