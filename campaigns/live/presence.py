"""Who is connected to the other processes, on PostgreSQL."""

import secrets
from collections import defaultdict
from datetime import timedelta

from django.utils import timezone

from campaigns.live.models import Presence

PROCESS = secrets.token_hex(8)
GONE_AFTER = timedelta(seconds=10)


def exchange(here: dict[int, list[str]]) -> dict[int, set[str]]:
    """Publish this process's seats by campaign, and read the others'."""
    now = timezone.now()
    Presence.objects.update_or_create(process=PROCESS, defaults={"seats": here, "at": now})
    Presence.objects.filter(at__lt=now - GONE_AFTER).delete()
    elsewhere = defaultdict(set)
    for other in Presence.objects.exclude(process=PROCESS):
        for campaign_id, seats in other.seats.items():
            elsewhere[int(campaign_id)].update(seats)
    return elsewhere
