"""Reaching the database and bringing it up to date."""

from django.core.management import call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from rules.errors import Refusal


def connect() -> None:
    try:
        connection.ensure_connection()
    except Error as error:
        cause = str(error).strip().partition("\n")[0]
        if connection.vendor == "sqlite":
            raise Refusal(
                f"Cannot open {connection.settings_dict['NAME']} ({cause}). "
                "Check its permissions; if it is damaged, move it away and run `rushlight restore`."
            ) from error
        raise Refusal(
            f"Cannot reach the database ({cause}). "
            "Check that PostgreSQL is running and DATABASE_URL is right."
        ) from error


def bring_up_to_date() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)
