from datetime import UTC, datetime, timedelta

lazy from icalendar import Calendar, Event

from campaigns.core.models import Campaign, Thing
from campaigns.sessions.session import CANCELLED, session_of

# A calendar takes the copy with the highest SEQUENCE, a 32-bit number: so count seconds from here.
_EPOCH = datetime(2025, 1, 1, tzinfo=UTC)


def calendar_file(campaign: Campaign, thing: Thing, address: str) -> bytes:
    """The UID stays the same, so that opening a newer file moves the entry instead of adding one."""
    session = session_of(thing)
    assert session.starts
    starts, changed = session.starts.astimezone(UTC), datetime.fromtimestamp(thing.version // 10**6, UTC)
    event = Event()
    event.add("uid", f"{thing.ref}.{campaign.ref}@rushlight")
    event.add("sequence", max(0, int((changed - _EPOCH).total_seconds())))
    event.add("dtstamp", changed)
    event.add("dtstart", starts)
    event.add("dtend", starts + timedelta(hours=session.hours))
    event.add("summary", f"{campaign.name} · {thing.name}")
    event.add("status", "CANCELLED" if thing.status == CANCELLED else "CONFIRMED")
    event.add("url", address)
    if session.place:
        event.add("location", session.place)
    calendar = Calendar()
    calendar.add("prodid", "-//Rushlight//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
