from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.registry import GAMES, game_of
from rules.web.access import public


@public
def legal(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/legal.html", {"games": [game_of(slug) for slug in GAMES]})
