"""Logs name a request by its route, never by its path, because links carry tokens."""

import logging
from typing import Any


class HidePaths(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if request is not None and isinstance(record.args, tuple):
            route = f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"
            path = request.path.encode("unicode_escape").decode()  # As Django writes it.
            record.args = tuple(route if arg in (path, request.path) else arg for arg in record.args)
        return True


LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"hide_paths": {"()": HidePaths}},
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["hide_paths"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refusal or a missing page is ordinary use.
        "django.request": {"level": "ERROR"},
        # Its warnings quote the path and whatever was typed as a name.
        "axes": {"level": "ERROR"},
    },
}
