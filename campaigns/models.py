"""Each feature keeps its own models; Django finds them here."""

from campaigns.accounts.models import Device, Person
from campaigns.core.models import Campaign, Event, Mention, Role, Seat, Thing
from campaigns.live.models import Presence
from campaigns.tables.models import LibraryTable

__all__ = [
    "Campaign",
    "Device",
    "Event",
    "LibraryTable",
    "Mention",
    "Person",
    "Presence",
    "Role",
    "Seat",
    "Thing",
]
