"""Limits on how often something can be done. Each server process counts for itself."""

from itertools import count
from threading import Lock

from cachetools import TTLCache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from rules.errors import Refusal

MINUTES = 10
MOST_TRIES = 120  # A convention hall can share one address.

_tries: "TTLCache[tuple[str, str], count[int]]" = TTLCache(10_000, MINUTES * 60)
_lock = Lock()


def tally(what: str, whose: str) -> int:
    """Count one more, and give the number so far in this stretch of minutes."""
    with _lock:
        return next(_tries.setdefault((what, whose), count(1)))


def throttle(request: HttpRequest, what: str) -> None:
    if tally(what, request.META.get("REMOTE_ADDR", "")) > MOST_TRIES:
        reason = _("There have been too many tries from your network. Wait {minutes} minutes.")
        raise Refusal(reason.format(minutes=MINUTES))
