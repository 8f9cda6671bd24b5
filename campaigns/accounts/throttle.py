"""Limits on what a stranger can do from one address. Each server process counts for itself."""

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


def throttle(request: HttpRequest, what: str) -> None:
    with _lock:
        tries = next(_tries.setdefault((what, request.META.get("REMOTE_ADDR", "")), count(1)))
    if tries > MOST_TRIES:
        reason = _("There have been too many tries from your network. Wait {minutes} minutes.")
        raise Refusal(reason.format(minutes=MINUTES))
