"""Tells every server process that a campaign has changed. A notice carries only the campaign's id."""

import logging
from collections.abc import Callable
from threading import Event

from django.db import connection, transaction

CHANNEL = "rushlight"
logger = logging.getLogger(__name__)

# This process's hub, while it is serving.
local_listeners: list[Callable[[int], None]] = []


def announce_change(campaign_id: int) -> None:
    """Call inside the transaction: the notice goes out only if it commits."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, str(campaign_id)])
    else:
        transaction.on_commit(lambda: [listener(campaign_id) for listener in local_listeners])


def listen(changed: Callable[[int], None], connected: Callable[[], None], stopping: Event) -> None:
    """Pass on PostgreSQL's notices until told to stop. Runs on a thread of its own."""
    import psycopg

    while not stopping.is_set():
        try:
            with psycopg.connect(**connection.get_connection_params(), autocommit=True) as database:
                database.execute(f"LISTEN {CHANNEL}")
                connected()
                while not stopping.is_set():
                    for notice in database.notifies(timeout=0.25):
                        if notice.payload.isdecimal():
                            changed(int(notice.payload))
        except psycopg.OperationalError as error:
            logger.warning("Lost PostgreSQL's notifications, and will try again: %s", error)
            stopping.wait(1)
