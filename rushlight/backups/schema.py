"""The tables as they stand after a given set of migrations.

A backup is made before an upgrade and restored after one, so it cannot rely on today's models.
"""

from collections.abc import Iterable
from typing import Any

from django.apps import apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model

from campaigns.models import Campaign, Person

Migration = tuple[str, str]


def applied() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def unknown(migrations: Iterable[Migration]) -> list[str]:
    """Those that this version has never heard of, which means that a later one made them."""
    on_disk = MigrationLoader(None).disk_migrations
    known = {*on_disk, *(replaced for migration in on_disk.values() for replaced in migration.replaces)}
    return [".".join(migration) for migration in migrations if migration not in known]


def models_after(migrations: Iterable[Migration]) -> dict[str, type[Model]]:
    """By the names of their tables."""
    loader = MigrationLoader(None)
    state = loader.project_state([migration for migration in migrations if migration in loader.graph.nodes])
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


def columns(model: type[Model]) -> dict[str, Field[Any, Any]]:
    return {str(field.column): field for field in model._meta.local_concrete_fields if not field.generated}


def own_tables() -> list[str]:
    """On PostgreSQL, other programs' tables may be beside them."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    return [table for table in connection.introspection.table_names() if table.startswith(prefixes)]


def holds_data() -> bool:
    with connection.cursor() as cursor:
        for table in {Person._meta.db_table, Campaign._meta.db_table} & set(own_tables()):
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def rebuild(migrations: Iterable[Migration]) -> None:
    """Drop every table, and make them again as these migrations left them."""
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for table in own_tables():
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)}{cascade}")
    executor = MigrationExecutor(connection)
    graph, wanted = executor.loader.graph, set(migrations)
    everything = executor.migration_plan(graph.leaf_nodes(), clean_start=True)
    executor.migrate(None, [step for step in everything if (step[0].app_label, step[0].name) in wanted])
