import time
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rules.fields import fields_of
from rules.registry import GAMES, game_of
from rules.web.access import public
from rules.web.reference.roller import Roller, game_or_none, rolls_for
from rules.web.tally import MINUTES, tally

MOST_SECONDS = 30  # of processor time, for one address in `MINUTES`


def _rationed(request: HttpRequest, roller: Roller) -> dict[str, Any]:
    """Anyone may ask, and the heaviest odds take a third of a second."""
    address, began = request.META.get("REMOTE_ADDR", ""), time.thread_time()
    if tally("odds", address, 0) > MOST_SECONDS:
        reason = _("Your network has asked for a great many heavy odds. Wait {minutes} minutes.")
        return {"refusal": reason.format(minutes=MINUTES)}
    answer = roller.answer()
    tally("odds", address, time.thread_time() - began)
    return answer


@public
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "reference/index.html", {"games": [game_of(slug) for slug in GAMES]})


@public
@require_safe
def reference(request: HttpRequest, slug: str, roll: str = "") -> HttpResponse:
    roller, game = Roller.asked(slug, roll, request.GET), game_or_none(slug)
    rolls = {name: model.label for name, model in rolls_for(slug).items()}
    context = {"slug": slug, "roller": roller, "answer": _rationed(request, roller), "rolls": rolls}
    if not game:
        return render(request, "reference/dice.html", context)
    about = {"game": game, "summary": f"{slug}/reference.html", "house_rules": fields_of(game.options)}
    return render(request, "reference/game.html", context | about)


@public
@require_safe
def answer(request: HttpRequest, slug: str, roll: str) -> HttpResponse:
    roller = Roller.asked(slug, roll, request.GET)
    return render(request, "reference/answer.html", {"answer": _rationed(request, roller)})
