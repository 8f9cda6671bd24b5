from django.http import QueryDict

from campaigns.core.kinds import register_words
from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.live.regions import region
from characters.storage import BOTH, CHARACTER, NPC
from characters.workshop.bench import Bench
from characters.workshop.shelves import Filter, campaign_page, profile_in
from rules.npcs import ladder_of
from rules.translation import gettext_noop

register_words(
    {
        "npcs.added": gettext_noop("In play: {who}"),
        "npc.prepared": gettext_noop("Prepared for later: {who}"),
        "npc.moved": gettext_noop("{who} is now {rung}"),
    }
)


@region("npc_list", NPC, need=Role.NARRATOR)
def npc_list(viewer: Viewer, query: str) -> str:
    wanted = Filter.read(QueryDict(query))
    page = campaign_page(viewer, wanted)
    rows = [(thing, profile_in(viewer, thing)) for thing in page]
    return Bench.at(viewer).html("workshop/npc_list.html", wanted=wanted, page=page, rows=rows)


@region("npc_portrayal", NPC, need=Role.NARRATOR)
def npc_portrayal(viewer: Viewer, ref: str) -> str:
    thing = viewer.thing(ref, NPC)
    return viewer.html("workshop/npc_portrayal.html", thing=thing, persona=thing.data["persona"])


@region("npc_threat", *BOTH, need=Role.NARRATOR)
def npc_threat(viewer: Viewer, ref: str) -> str:
    if not ladder_of(viewer.campaign.system):
        return ""
    bench, profile = Bench.at(viewer), profile_in(viewer, viewer.thing(ref, NPC))
    return bench.html("workshop/npc_threat.html", profile=profile, threat=bench.threat(profile.npc.sheet))


@region("party_changes", CHARACTER, need=Role.NARRATOR)
def party_changes(viewer: Viewer, argument: str) -> str:
    """Never shown: a change in it tells the workshop's script to fetch its forecasts again."""
    return f"<!-- {viewer.campaign.stamp(CHARACTER)} -->"
