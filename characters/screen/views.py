from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write
from campaigns.live.frames import show_framed
from characters.workshop import placing
from rules.npcs import ladder_of


@page(Role.SPECTATOR, cache=True)
def table(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return show_framed(viewer, "screen/page.html", ladder=ladder_of(viewer.campaign.system))


@page(Role.SPECTATOR, cache=True)
def display(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Its address is a spectator's, so its socket and pictures are too, whoever opens it."""
    if viewer.address != viewer.on_display.address:
        return HttpResponseRedirect(viewer.on_display.link("display"))
    return show(viewer, "screen/display.html")


@change(Role.NARRATOR)
def improvise(request: HttpRequest, write: Write) -> None:
    """A new NPC of the chosen difficulty, hidden and in play."""
    placing.improvise(write, request.POST.get("rung", ""))
