"""Each feature keeps its own models; Django finds them here."""

from campaigns.accounts.models import Device, Person
from campaigns.core.models import Campaign, Event, Mention, Role, Seat, Thing
from campaigns.live.models import Presence

__all__ = ["Campaign", "Device", "Event", "Mention", "Person", "Presence", "Role", "Seat", "Thing"]
