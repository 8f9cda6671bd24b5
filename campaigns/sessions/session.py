"""How a game session is kept as a thing. It holds refs and event numbers, never database ids."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from pydantic import AwareDatetime, Field

from campaigns.core.audience import EVERYONE
from campaigns.core.kinds import ThingKind, register_thing, register_words
from campaigns.core.models import Campaign, Event, Role, Seat, Thing
from campaigns.core.viewer import Viewer
from campaigns.core.write import Write
from campaigns.journal.pages import PAGE
from rules.errors import Refusal
from rules.translation import gettext_noop
from rules.values import Value, Words

SESSION = "session"
PLANNED, PLAYING, ENDED, CANCELLED = "planned", "playing", "ended", "cancelled"
LONGEST_HOURS = 24

Answer = Literal["yes", "maybe", "no"]
ANSWERS = {"yes": gettext_noop("Coming"), "maybe": gettext_noop("Maybe"), "no": gettext_noop("Can’t come")}


class Session(Value):
    number: int = Field(ge=1)
    title: Words = ""
    place: Words = ""
    starts: AwareDatetime | None = None  # as planned
    zone: str = "UTC"  # the one that `starts` was typed in
    hours: int = Field(3, ge=1, le=LONGEST_HOURS)
    answers: dict[str, Answer] = {}  # by seat

    began: AwareDatetime | None = None
    finished: AwareDatetime | None = None
    first: int = 0  # the numbers of its first and last events
    last: int = 0
    marked: dict[str, bool] = {}  # the narrator's word on who is here, by seat
    came: tuple[str, ...] = ()
    award_waits: bool = False  # the game's award needs choices

    recap: str = ""  # a journal page's ref
    drafted: str = ""  # the digest of that page as it was drafted
    named: tuple[str, ...] = ()  # the things that the draft names

    @property
    def name(self) -> str:
        pattern = _("Session {number}: {title}") if self.title else _("Session {number}")
        return pattern.format(number=self.number, title=self.title)

    @property
    def starts_as_typed(self) -> str:
        """For a page without its script, which gives the reader's own zone."""
        return (
            f"{self.starts.astimezone(ZoneInfo(self.zone)):%Y-%m-%d %H:%M} {self.zone}" if self.starts else ""
        )


def session_of(thing: Thing) -> Session:
    return Session.model_validate(thing.data)


def amend(write: Write, thing: Thing, *, undoable: bool = True, **changes: object) -> None:
    session = session_of(thing).but(**changes)
    write.update(thing, undoable=undoable, data=session.stored())


def latest(viewer: Viewer, status: str) -> Thing | None:
    return next(iter(viewer.some(SESSION, status, most=1, newest=True)), None)


def add_session(write: Write, status: str, **fields: object) -> Thing:
    others = filter(None, (latest(write.viewer, each) for each in (PLANNED, PLAYING, ENDED)))
    number = 1 + max((other.data["number"] for other in others), default=0)
    session = Session.checked({"number": number, **fields})
    return write.create(SESSION, session.name, audience=EVERYONE, status=status, data=session.stored())


def events_of(viewer: Viewer, thing: Thing) -> QuerySet[Event]:
    """What happened in a session and still stands, as far as this viewer may know."""
    session = session_of(thing)
    last = viewer.campaign.last_event if thing.status == PLAYING else session.last
    return viewer.events().filter(number__range=(session.first, last), undone=False)


@dataclass(frozen=True)
class Sitting:
    """A session as one viewer sees it: what templates are given."""

    viewer: Viewer
    thing: Thing

    @cached_property
    def session(self) -> Session:
        return session_of(self.thing)

    @property
    def choices(self) -> list[tuple[str, str, bool]]:
        own = self.session.answers.get(self.viewer.seat.ref)
        return [(answer, _(label), answer == own) for answer, label in ANSWERS.items()]

    @property
    def replies(self) -> list[tuple[str, list[Seat]]]:
        """Members by their answer. Spectators are not waited for."""
        answers = self.session.answers
        asked = [seat for seat in self.viewer.members if seat.role != Role.SPECTATOR or seat.ref in answers]
        labels = {**ANSWERS, "": gettext_noop("No answer yet")}
        groups = {key: [seat for seat in asked if answers.get(seat.ref, "") == key] for key in labels}
        return [(_(labels[key]), seats) for key, seats in groups.items() if seats]

    @cached_property
    def recap(self) -> Thing | None:
        return self.viewer.find(self.session.recap, PAGE) if self.thing.status == ENDED else None

    @property
    def published(self) -> bool:
        return bool(self.recap and self.recap.audience == EVERYONE)


def _check(campaign: Campaign, thing: Thing) -> Session:
    session = Session.checked(thing.data)
    try:
        ZoneInfo(session.zone)
    except KeyError, ValueError, OSError:
        raise Refusal(_("That is not a time zone.")) from None
    alike = campaign.things.filter(kind=SESSION, status=thing.status, binned=False).exclude(ref=thing.ref)
    # An import takes its sessions as they are: its thing is not saved yet.
    if thing.pk and thing.status in (PLANNED, PLAYING) and not thing.binned and alike.exists():
        raise Refusal(
            _("Another session is under way.")
            if thing.status == PLAYING
            else _("Another session is planned.")
        )
    return session


def _seen(viewer: Viewer, thing: Thing) -> dict[str, Any]:
    """Players know nothing of the recap until it is published."""
    if viewer.narrates:
        return dict(thing.data)
    published = viewer.things(PAGE).filter(ref=thing.data["recap"]).exists()
    return {**thing.data, "recap": thing.data["recap"] if published else "", "drafted": "", "named": []}


register_thing(
    ThingKind(
        name=SESSION,
        label=gettext_noop("Session"),
        icon="calendar",
        route="session",
        check=_check,
        seen=_seen,
    )
)
register_words(
    {
        "session.planned": gettext_noop("{who} is in the diary"),
        "session.moved": gettext_noop("{who} has a new time"),
        "session.changed": gettext_noop("The plan for {who} is changed"),
        "session.cancelled": gettext_noop("{who} is cancelled"),
        "session.started": gettext_noop("{who} begins"),
        "session.ended": gettext_noop("{who} ends"),
    }
)
