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
        held = FileLock(settings.DATA_FOLDER / "server.lock").acquire(blocking=False)
    except Timeout:
        raise Refusal(f"Rushlight is already running on {settings.DATA_FOLDER}. {fix}") from None
    with held:
        yield
