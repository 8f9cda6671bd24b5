"""SQLite serves one process: its write lock and its live updates both live in memory."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from rules.errors import Refusal


@contextmanager
def only_server(fix: str) -> Iterator[None]:
    """Hold the data folder, or refuse with `fix` if a server has it. The lock dies with the process."""
    if connection.vendor != "sqlite":
        yield
        return
    try:
        held = FileLock(settings.DATA_FOLDER / "server.lock", is_singleton=True).acquire(blocking=False)
    except Timeout:
        raise Refusal(f"Rushlight is already running on {settings.DATA_FOLDER}. {fix}") from None
    with held:
        yield


@contextmanager
def no_server(fix: str) -> Iterator[None]:
    """As `only_server`, but on PostgreSQL too it refuses while any other Rushlight is connected."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
                "AND application_name = current_setting('application_name') AND pid <> pg_backend_pid()"
            )
            if cursor.fetchone():
                raise Refusal(f"Rushlight is already running on this database. {fix}")
    with only_server(fix):
        yield
