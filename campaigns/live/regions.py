"""A live region is a part of a page that the server renders again when a topic it watches changes."""

from collections.abc import Callable
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils.safestring import SafeString, mark_safe

from campaigns.core.cache import cached
from campaigns.core.models import Role
from campaigns.core.viewer import Viewer

Render = Callable[[Viewer, str], str]


@dataclass(frozen=True)
class Region:
    render: Render
    watches: tuple[str, ...]
    need: str
    cast: bool


REGIONS: dict[str, Region] = {}


def region(
    name: str, *watches: str, need: str = Role.SPECTATOR, cast: bool = True
) -> Callable[[Render], Render]:
    """Register `render(viewer, argument)`. The topics are kinds of thing, or "log".

    With `cast=False`, it may show seats and settings, but no thing outside the kinds that it watches.
    The browser names the argument, so look it up through the viewer, as a view would.
    """

    def register(render: Render) -> Render:
        REGIONS[name] = Region(render, watches, need, cast)
        return render

    return register


def region_version(viewer: Viewer, id: str) -> int:
    found = REGIONS.get(id.partition(":")[0])
    return viewer.campaign.stamp(*found.watches, cast=found.cast) if found else 0


def region_html(viewer: Viewer, id: str) -> SafeString:
    """`id` is "name" or "name:argument"."""
    name, _colon, argument = id.partition(":")

    def render() -> str:
        try:
            viewer.require(REGIONS[name].need)
            return REGIONS[name].render(viewer, argument)
        except Http404, PermissionDenied:
            return viewer.html("parts/gone.html")

    return mark_safe(cached(("region", id, viewer.identity), render, region_version(viewer, id)))
