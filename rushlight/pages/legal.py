from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.registry import GAMES, game_of
from rules.web.access import public


@public
@require_safe
def legal(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/legal.html", {"games": [game_of(slug) for slug in GAMES]})
