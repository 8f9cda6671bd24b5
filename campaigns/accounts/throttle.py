"""Limits on what a stranger can do from one address."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from rules.errors import Refusal
from rules.web.tally import MINUTES, tally

MOST_TRIES = 120  # A convention hall can share one address.


def throttle(request: HttpRequest, what: str) -> None:
    if tally(what, request.META.get("REMOTE_ADDR", "")) > MOST_TRIES:
        reason = _("There have been too many tries from your network. Wait {minutes} minutes.")
        raise Refusal(reason.format(minutes=MINUTES))
