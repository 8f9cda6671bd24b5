"""The read-only pages that a browser keeps. What is not listed here, its service worker deletes."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.core.models import Role, Thing
from campaigns.core.text import digest_of
from campaigns.core.viewer import Viewer, seated
from campaigns.core.views import device_of, page, show
from characters.sheets.figure import Figure
from characters.sheets.regions import own_characters
from rules.fields import fields_of
from rules.game import Game
from rules.registry import GAMES, game_of
from rules.web.access import public

ASSETS = ("site.css", "site.js", "js/pages/early.js", "icons.svg", "favicon.svg", "fonts/fraunces-600.woff2")


class Copy(Figure):
    """A sheet without its buttons."""

    @cached_property
    def mine(self) -> bool:
        return False


def _as_player(viewer: Viewer) -> Viewer:
    """A narrator's own character is kept without what only a narrator knows."""
    seat = copy(viewer.seat)
    seat.role = Role.PLAYER
    return Viewer(viewer.campaign, seat)


def _sheets_of(viewer: Viewer) -> list[Thing]:
    if viewer.behind or not viewer.plays:
        return []
    return list(filter(_as_player(viewer).sees_inside, own_characters(viewer)))


@dataclass
class Kept:
    sheets: list[tuple[Viewer, Thing]]
    games: list[Game[Any]]

    @classmethod
    def by(cls, request: HttpRequest) -> Kept:
        seats = (
            seated(device_of(request)).filter(campaign__archived=False).select_related("campaign", "person")
        )
        viewers = [Viewer.at(seat) for seat in seats]
        return cls(
            [(viewer, thing) for viewer in viewers for thing in _sheets_of(viewer)],
            [game_of(slug) for slug in sorted({viewer.campaign.system for viewer in viewers})],
        )


def _digest(*parts: object) -> str:
    return digest_of(repr(parts))


@public
@require_safe
@never_cache
def listing(request: HttpRequest) -> JsonResponse:
    """Each address that opens offline, with the source and version of its copy."""
    kept = Kept.by(request)
    if not kept.games:
        return JsonResponse({})
    copies = {static(name): (static(name), "") for name in ASSETS}
    release = _digest(copies)
    for viewer, thing in kept.sheets:
        version = _digest(release, thing.version, viewer.campaign.stamp())
        copies[viewer.link("sheet", thing.ref)] = (viewer.link("offline_sheet", thing.ref), version)
    for game in kept.games:
        copies[reverse("reference", args=[game.slug])] = (reverse("offline_rules", args=[game.slug]), release)
    names = [(thing.name, viewer.campaign.name) for viewer, thing in kept.sheets]
    copies[reverse("offline")] = (reverse("offline"), _digest(list(copies), names))
    return JsonResponse(copies)


@public
@require_safe
@never_cache
def contents(request: HttpRequest) -> HttpResponse:
    kept = Kept.by(request)
    sheets = [(viewer.link("sheet", thing.ref), thing, viewer.campaign) for viewer, thing in kept.sheets]
    return render(request, "offline/contents.html", {"sheets": sheets, "games": kept.games})


@page(Role.PLAYER)
def sheet(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    thing = next((thing for thing in _sheets_of(viewer) if thing.ref == ref), None)
    if not thing:
        raise Http404
    figure = Copy(_as_player(viewer), thing)
    body = figure.html(f"{viewer.campaign.system}/sheet.html")
    return show(figure.viewer, "offline/sheet.html", thing=thing, figure=figure, body=body)


@public
@require_safe
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in GAMES:
        raise Http404
    game = game_of(slug)
    about = {"game": game, "summary": f"{slug}/reference.html", "house_rules": fields_of(game.options)}
    return render(request, "offline/rules.html", about)
