"""A page's frame is all but its regions and its log. Play leaves it alone, so it is rendered once."""

import secrets
from collections.abc import Hashable
from functools import cache

from django.http import HttpResponse
from django.utils.safestring import SafeString, mark_safe

from campaigns.core.cache import cached
from campaigns.core.viewer import Viewer
from campaigns.live.regions import region_html
from campaigns.log.paging import RECENT, stretch

_EDGE = secrets.token_hex(16)  # of a hole; nobody can type it


class Framer(Viewer):
    """For this viewer, the tags leave holes in place of whatever changes in play."""


def hole(kind: str, argument: str = "") -> SafeString:
    return mark_safe(f"{_EDGE}{kind} {argument}{_EDGE}")


LOG_HOLES = {"html": hole("log"), "latest_roll": hole("latest")}


def show_framed(viewer: Viewer, template: str, which: Hashable = "", **context: object) -> HttpResponse:
    """Like `show`, for a template that outside its regions depends only on the cast and on `which`."""

    def frame() -> str:
        framer = Framer(viewer.campaign, viewer.seat, viewer.private_key, viewer.behind)
        return framer.html(template, **context)

    log = cache(lambda: stretch(viewer, size=RECENT))

    def filling(name: str) -> str:
        match name.split(" ", 1):
            case "region", id:
                return region_html(viewer, id)
            case "log", _:
                return viewer.html("log/stretch.html", log=log())
            case "latest", _:
                return log().latest_roll
        return str(viewer.campaign.version)

    parts = cached(("frame", template, which, viewer.identity), frame, viewer.campaign.stamp()).split(_EDGE)
    return HttpResponse("".join(filling(part) if place % 2 else part for place, part in enumerate(parts)))
