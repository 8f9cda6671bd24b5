"""Putting the next session in the diary."""

from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.core.models import Thing
from campaigns.core.text import one_line
from campaigns.core.write import Write, who
from campaigns.sessions.session import (
    CANCELLED,
    LONGEST_HOURS,
    PLANNED,
    Answer,
    Session,
    add_session,
    amend,
    latest,
    session_of,
)
from rules.errors import Refusal
from rules.records import announce
from rules.translation import gettext_noop
from rules.values import Value, Words

MOST_YEARS_AHEAD = 5
TYPED = "%Y-%m-%dT%H:%M"  # as a datetime-local field sends it


@cache
def zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


class Plan(Value):
    when: Words = Field(title=gettext_noop("When"))
    zone: Words = Field(title=gettext_noop("Time zone"))
    hours: int = Field(3, title=gettext_noop("Hours"), ge=1, le=LONGEST_HOURS)
    title: str = Field("", title=gettext_noop("Title"), max_length=120)
    place: Words = Field("", title=gettext_noop("Where"))

    def instant(self) -> datetime:
        """A time that comes twice, as the clocks go back, is the first of the two."""
        if self.zone not in zones():
            raise Refusal(_("Choose a time zone from the list."), "zone")
        zone = ZoneInfo(self.zone)
        try:
            typed = datetime.strptime(self.when, TYPED).replace(tzinfo=zone)
            instant = typed.astimezone(UTC)
            skipped = instant.astimezone(zone) != typed
        except ValueError, OverflowError:
            raise Refusal(_("Give a date and a time."), "when") from None
        if skipped:
            raise Refusal(_("The clocks go forward then, so there is no such time. Choose another."), "when")
        return instant

    def details(self, was: datetime | None = None) -> dict[str, object]:
        starts, now = self.instant(), timezone.now()
        if starts != was and starts < now - timedelta(hours=self.hours):
            raise Refusal(_("That time has passed."), "when")
        if starts > now + timedelta(days=366 * MOST_YEARS_AHEAD):
            raise Refusal(
                _("Choose a date in the next {limit} years.").format(limit=MOST_YEARS_AHEAD), "when"
            )
        title, place = one_line(self.title), one_line(self.place)
        return {"starts": starts, "zone": self.zone, "hours": self.hours, "title": title, "place": place}


def as_typed(session: Session) -> dict[str, object]:
    """A session's plan, as its form shows it."""
    when = session.starts.astimezone(ZoneInfo(session.zone)).strftime(TYPED) if session.starts else ""
    return {"when": when, **session.model_dump(include=set(Plan.model_fields))}


def schedule(write: Write, plan: Plan) -> Thing:
    if latest(write.viewer, PLANNED):
        raise Refusal(_("The next session is already planned. Change that one instead."))
    thing = add_session(write, PLANNED, answers={write.viewer.seat.ref: "yes"}, **plan.details())
    write.log("session.planned", announce("session.planned", who=who(thing)))
    return thing


def _require_planned(thing: Thing) -> None:
    if thing.status != PLANNED:
        raise Refusal(_("That session has already begun, or is cancelled."))


def reschedule(write: Write, thing: Thing, plan: Plan) -> None:
    """An answer was about the old time, so a new time asks everyone again."""
    _require_planned(thing)
    was = session_of(thing)
    session = was.but(**plan.details(was.starts))
    if session == was:
        return
    if moved := session.starts != was.starts:
        session = session.but(answers={write.viewer.seat.ref: "yes"})
    write.update(thing, name=session.name, data=session.stored())
    write.log("session.changed", announce("session.moved" if moved else "session.changed", who=who(thing)))


def cancel(write: Write, thing: Thing) -> None:
    _require_planned(thing)
    write.update(thing, status=CANCELLED)
    write.log("session.cancelled", announce("session.cancelled", who=who(thing)))


def answer(write: Write, thing: Thing, given: Answer) -> None:
    _require_planned(thing)
    amend(write, thing, undoable=False, answers={**session_of(thing).answers, write.viewer.seat.ref: given})
