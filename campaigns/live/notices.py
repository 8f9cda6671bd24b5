"""Tells every server process that a campaign has changed. A notice carries none of what changed."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Event

from django.db import connection, transaction
lazy import psycopg

from campaigns.live.presence import PROCESS

CHANNEL = "rushlight"
GIVE_WAY_SECONDS = 0.025
logger = logging.getLogger(__name__)

# This process's hub, while it is serving.
local_listeners: list[Callable[[int], None]] = []
# Its latest delivery to each campaign that has listeners.
deliveries: dict[int, Future[None]] = {}


def announce_change(campaign_id: int) -> None:
    """Call inside the transaction: the notice goes out only if it commits."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{campaign_id} {PROCESS}"])
    transaction.on_commit(lambda: [listener(campaign_id) for listener in local_listeners])


def give_way(campaign_id: int) -> None:
    """Let the table hear first. Threads take turns, so a reply made meanwhile would hold up the dice,
    and one made afterwards finds its HTML in the cache."""
    if delivery := deliveries.get(campaign_id):
        wait([delivery], GIVE_WAY_SECONDS)


def listen(changed: Callable[[int], None], connected: Callable[[], None], stopping: Event) -> None:
    """Pass on the other processes' notices until told to stop. Runs on a thread of its own."""
    while not stopping.is_set():
        try:
            with psycopg.connect(**connection.get_connection_params(), autocommit=True) as database:
                database.execute(f"LISTEN {CHANNEL}")
                connected()
                while not stopping.is_set():
                    for notice in database.notifies(timeout=0.25):
                        campaign_id, _space, sender = notice.payload.partition(" ")
                        if campaign_id.isdecimal() and sender != PROCESS:
                            changed(int(campaign_id))
        except psycopg.OperationalError as error:
            logger.warning("Lost PostgreSQL's notifications, and will try again: %s", error)
            stopping.wait(1)
