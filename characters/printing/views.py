from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import page, show
from characters.sheets.figure import Figure
from characters.storage import BOTH
from rules.registry import GAMES, game_of
from rules.web.access import public


@page(Role.SPECTATOR)
def filled(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    figure = Figure(viewer, viewer.thing(ref, *BOTH))
    if not figure.open:
        raise Http404
    return show(
        viewer,
        f"{viewer.campaign.system}/print.html",
        filled=True,
        name=figure.thing.name,
        player=figure.player.name if figure.player else "",
        sheet=figure.scene.me.sheet,
        options=figure.scene.options,
        notes=figure.thing.data["notes"] if figure.shows_notes else "",
        back=viewer.link("sheet", ref),
    )


@public
@require_safe
def blank(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in GAMES:
        raise Http404
    game = game_of(slug)
    return render(request, f"{slug}/print.html", {"game": game, "sheet": game.sheet()})
