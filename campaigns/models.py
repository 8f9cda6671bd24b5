"""Each feature keeps its own models; Django finds them here."""

from campaigns.accounts.models import Device, Person, Ticket
from campaigns.core.models import Campaign, Event, Mention, Role, Seat, Thing
from campaigns.jobs.models import Job
from campaigns.journal.models import Link, Name, Revision, Shelving
from campaigns.live.models import Presence
from campaigns.search.models import SearchRow
from campaigns.seats.models import SeatRequest
from campaigns.tables.models import LibraryTable

__all__ = [
    "Campaign",
    "Device",
    "Event",
    "Job",
    "LibraryTable",
    "Link",
    "Mention",
    "Name",
    "Person",
    "Presence",
    "Revision",
    "Role",
    "SearchRow",
    "Seat",
    "SeatRequest",
    "Shelving",
    "Thing",
    "Ticket",
]
