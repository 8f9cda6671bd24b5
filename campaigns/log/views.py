from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from campaigns.core.models import Role, Thing
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write
from campaigns.log import undo as undoing
from campaigns.log.paging import stretch
from campaigns.log.talk import Talk, speak
from rules.errors import Refusal
from rules.web.reading import submitted
from rules.web.tally import MINUTES, tally

LAST_NUMBER = 2**31 - 1
MOST_MESSAGES = 600  # from one seat in `MINUTES`


def _about(request: HttpRequest, viewer: Viewer) -> Thing | None:
    return viewer.thing(request.GET["about"]) if request.GET.get("about") else None


def _number(text: str) -> int:
    try:
        return min(max(int(text), 0), LAST_NUMBER - 1)
    except ValueError:
        raise Http404 from None


@page(Role.SPECTATOR, cache=True)
def log(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    about = _about(request, viewer)
    before = _number(request.GET["from"]) + 1 if "from" in request.GET else None  # a search result
    return show(viewer, "log/page.html", log=stretch(viewer, before=before, about=about), about=about)


@page(Role.SPECTATOR, cache=True)
def older(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    before = _number(request.GET.get("before", ""))
    return show(viewer, "log/stretch.html", log=stretch(viewer, before=before, about=_about(request, viewer)))


@change(Role.PLAYER)
def talk(request: HttpRequest, write: Write) -> None:
    if tally("talk", write.viewer.seat.ref) > MOST_MESSAGES:
        reason = _("You can send {limit} messages in {minutes} minutes. Wait a little.")
        raise Refusal(reason.format(limit=MOST_MESSAGES, minutes=MINUTES), "text")
    speak(write, submitted(Talk, request.POST))


@change(Role.PLAYER)
def undo(request: HttpRequest, write: Write, number: int) -> None:
    event = write.viewer.events().filter(number=min(number, LAST_NUMBER)).first()
    if not event:
        raise Http404
    undoing.undo(write, event)
