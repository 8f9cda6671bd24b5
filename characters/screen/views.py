from django.http import HttpRequest, HttpResponse

from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write
from characters.workshop import placing
from rules.npcs import ladder_of


@page(Role.SPECTATOR, cache=True)
def table(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return show(viewer, "screen/page.html", ladder=ladder_of(viewer.campaign.system))


@change(Role.NARRATOR)
def improvise(request: HttpRequest, write: Write) -> None:
    """A new NPC of the chosen difficulty, hidden and in play."""
    placing.improvise(write, request.POST.get("rung", ""))
