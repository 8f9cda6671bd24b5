from django.http import HttpRequest, HttpResponse

from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write, who
from characters.roster import add_npc
from characters.storage import NPC
from rules.npcs import ladder_of, make
from rules.records import announce


@page(Role.SPECTATOR, cache=True)
def table(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return show(viewer, "screen/page.html", ladder=ladder_of(viewer.campaign.system))


@change(Role.NARRATOR)
def improvise(request: HttpRequest, write: Write) -> None:
    """A new NPC of the chosen difficulty, hidden and in play."""
    taken = set(write.viewer.things(NPC).values_list("name", flat=True))
    npc = make(write.campaign.system, request.POST.get("rung", ""), write.dice, taken=taken)
    thing = add_npc(write, npc.name, npc.sheet, description=npc.persona.look, persona=npc.persona.stored())
    write.log("npc.added", announce("npc.added", who=who(thing)))
