"""SQLite in the data folder, or PostgreSQL when DATABASE_URL is set."""

from pathlib import Path
from typing import Any

import environ

from rules.errors import Refusal


def database(url: str, folder: Path) -> dict[str, Any]:
    # Each of the server's few threads keeps its connection.
    return (_postgresql(url) if url else _sqlite(folder)) | {"CONN_MAX_AGE": None}


def _sqlite(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(folder / "rushlight.sqlite3"),
        "OPTIONS": {
            # A deferred transaction that reads and then writes fails at once when another is writing.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # With secure_delete, what is erased does not linger in the file's free pages.
            # Each thread has a page cache, which any other's write empties, so a small one does.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON;"
                " PRAGMA cache_size=-512"
            ),
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    wrong = Refusal(
        "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME. Unset it to use SQLite."
    )
    if not url.startswith(("postgres://", "postgresql://")):
        raise wrong
    try:
        config: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        raise wrong from None
    if not config.get("NAME"):
        raise wrong
    # The threshold applies only to the queries in campaigns/core/prepared.py.
    options = {"connect_timeout": 5, "application_name": "rushlight", "prepare_threshold": 5}
    config["OPTIONS"] = options | config.get("OPTIONS", {})
    return config | {"CONN_HEALTH_CHECKS": True}
