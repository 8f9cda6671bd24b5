from django.http import Http404, HttpRequest, HttpResponse

from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write
from campaigns.tray.offers import offers
from campaigns.tray.rolling import roll_offered, roll_typed
from rules import notation
from rules.notation.rolls import NotationRoll
from rules.outlook import Outlook
from rules.records import percent


class Glance(NotationRoll):
    # It is worked out at every keystroke.
    steps = NotationRoll.steps // 15


@page(Role.PLAYER)
def tray(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return show(viewer, "tray/panel.html")


@page(Role.PLAYER)
def read(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    text = request.GET.get("expression", "")
    try:
        expression = notation.parse(text)
    except notation.Fault as fault:
        return show(viewer, "tray/reading.html", fault=text.strip() and fault)
    prospect = _prospect(text, expression) if viewer.campaign.shows_odds else ""
    reading = notation.read(expression)
    return show(viewer, "tray/reading.html", expression=expression, reading=reading, prospect=prospect)


def _prospect(text: str, expression: notation.Expression) -> str:
    outlook = Outlook(Glance(expression=text))
    try:
        return percent(outlook.outcomes.get("success", 0)) if expression.test else outlook.span
    except notation.TooHeavy:
        return ""


@change(Role.PLAYER)
def roll(request: HttpRequest, write: Write) -> None:
    roll_typed(write, request.POST.get("expression", ""))


@change(Role.PLAYER)
def offer(request: HttpRequest, write: Write, key: str) -> None:
    if key not in offers():
        raise Http404
    roll_offered(write, key)
