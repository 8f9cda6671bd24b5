"""Each database's own index over the rows' words. They are folded and split already, so both match alike."""

from collections.abc import Sequence
from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.models.signals import post_migrate
from django.dispatch import receiver

from campaigns.search.models import SearchRow

ROWS = SearchRow._meta.db_table
_VECTOR = "array_to_tsvector(string_to_array(words, ' '))"
_ADD = "INSERT INTO search_words (rowid, words) VALUES (new.id, new.words);"
_DROP = "INSERT INTO search_words (search_words, rowid, words) VALUES ('delete', old.id, old.words);"
_INDEX = {
    "sqlite": (
        f"CREATE VIRTUAL TABLE IF NOT EXISTS search_words USING fts5(words, content={ROWS}, content_rowid=id,"
        " tokenize=ascii, detail=none, columnsize=0, prefix='2 3')",
        f"CREATE TRIGGER IF NOT EXISTS search_dropped AFTER DELETE ON {ROWS} BEGIN {_DROP} END",
        f"CREATE TRIGGER IF NOT EXISTS search_changed AFTER UPDATE ON {ROWS} BEGIN {_DROP} {_ADD} END",
        "INSERT INTO search_words (search_words) VALUES ('rebuild')",
        f"CREATE TRIGGER search_added AFTER INSERT ON {ROWS} BEGIN {_ADD} END",
    ),
    "postgresql": (f"CREATE INDEX IF NOT EXISTS search_words ON {ROWS} USING gin ({_VECTOR})",),
}


def install_index() -> None:
    """Do it whenever tables have been made or altered: SQLite loses its triggers then."""
    if ROWS not in connection.introspection.table_names():
        return
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT 1 FROM sqlite_master WHERE name = 'search_added'")
            if cursor.fetchone():
                return
        for statement in _INDEX[connection.vendor]:
            cursor.execute(statement)


@receiver(post_migrate)
def _after_migrating(app_config: AppConfig, **_: Any) -> None:
    if app_config.label == "campaigns":
        install_index()


def matching(scope: str, starts: Sequence[str]) -> tuple[str, str]:
    """SQL for the ids of rows in a scope that have a word for each start, and its one parameter."""
    if connection.vendor == "sqlite":
        query = " ".join([f'"{scope}"', *(f'"{start}"*' for start in starts)])
        return "SELECT rowid AS id FROM search_words WHERE search_words MATCH %s", query
    query = " & ".join([f"'{scope}'", *(f"'{start}':*" for start in starts)])
    # OFFSET 0 keeps the planner on the index. It would rather read every row, newest first.
    return f"SELECT id FROM {ROWS} WHERE {_VECTOR} @@ %s::tsquery OFFSET 0", query
