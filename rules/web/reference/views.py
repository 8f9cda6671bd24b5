from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.fields import fields_of
from rules.registry import GAMES, game_of
from rules.web.access import public
from rules.web.reference.roller import Roller, game_or_none, rolls_for


@public
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "reference/index.html", {"games": [game_of(slug) for slug in GAMES]})


@public
@require_safe
def reference(request: HttpRequest, slug: str, roll: str = "") -> HttpResponse:
    roller, game = Roller.asked(slug, roll, request.GET), game_or_none(slug)
    rolls = {name: model.label for name, model in rolls_for(slug).items()}
    context = {"slug": slug, "roller": roller, "answer": roller.answer(), "rolls": rolls}
    if not game:
        return render(request, "reference/dice.html", context)
    about = {"game": game, "summary": f"{slug}/reference.html", "house_rules": fields_of(game.options)}
    return render(request, "reference/game.html", context | about)


@public
@require_safe
def answer(request: HttpRequest, slug: str, roll: str) -> HttpResponse:
    return render(
        request, "reference/answer.html", {"answer": Roller.asked(slug, roll, request.GET).answer()}
    )
