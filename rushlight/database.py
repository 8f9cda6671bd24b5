"""Reaching the database, bringing it up to date, and reading it at one moment."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import Error, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from rules.errors import Refusal
from rushlight.backups import schema
from rushlight.server.exclusive import only_server
lazy from rushlight.backups import automatic

MIGRATION_LOCK = 0x52757368  # Any number that no other program on the database uses.


def connect() -> None:
    """Refuses a database that cannot be reached, or that a later version has changed."""
    with refusing_faults():
        newer = schema.unknown(schema.applied())
    if newer:
        raise Refusal(
            f"The database is from a newer Rushlight (it has {newer[0]}) and was left untouched. "
            "Upgrade this one, or restore an earlier backup into an empty RUSHLIGHT_DATA or DATABASE_URL."
        )


@contextmanager
def refusing_faults() -> Iterator[None]:
    try:
        yield
    except Error as error:
        cause = str(error).strip().partition("\n")[0]
        if connection.vendor == "sqlite":
            raise Refusal(
                f"Cannot use {connection.settings_dict['NAME']} ({cause}). Check its permissions and the "
                "disk's free space. If it is damaged, move it away and run `rushlight restore`."
            ) from error
        raise Refusal(
            f"Cannot use the database ({cause}). Check that PostgreSQL is running and DATABASE_URL is right."
        ) from error


def bring_up_to_date(*, back_up: bool = True) -> None:
    with refusing_faults():
        if not _behind():
            return
        with _one_at_a_time():
            if _behind():
                with only_server("Stop it, so that this version can upgrade the database."):
                    if back_up:
                        back_up_before_upgrade()
                    call_command("migrate", interactive=False, verbosity=0)


def back_up_before_upgrade() -> None:
    if connection.vendor == "sqlite" and schema.holds_data():
        print(f"Backed up to {automatic.make(automatic.BEFORE_UPGRADE)} before upgrading.", file=sys.stderr)


def _behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Processes that start together must not both migrate."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_FOLDER / "upgrade.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read inside sees the database at one moment, and no writer waits."""
    if connection.in_atomic_block:  # The caller’s transaction decides what is seen.
        yield
        return
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock.
        try:
            yield
        finally:
            connection.connection.rollback()
