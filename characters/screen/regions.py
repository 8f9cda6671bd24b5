from campaigns.core.viewer import Viewer
from campaigns.live.regions import region
from characters.scenes import scene_for
from characters.sheets.figure import Figure
from characters.storage import BOTH, CHARACTER, NPC, shown_in_play


def figures(viewer: Viewer, kind: str) -> list[Figure]:
    playing = shown_in_play(viewer.campaign)
    return [Figure(viewer, thing) for thing in playing if thing.kind == kind and viewer.sees(thing.audience)]


@region("party", *BOTH)
def party(viewer: Viewer, argument: str) -> str:
    return viewer.html("screen/party.html", figures=figures(viewer, CHARACTER))


@region("npcs", *BOTH)
def npcs(viewer: Viewer, argument: str) -> str:
    return viewer.html("screen/npcs.html", figures=figures(viewer, NPC))


@region("departed")
def departed(viewer: Viewer, argument: str) -> str:
    gone = viewer.things(CHARACTER).filter(status__in=("dead", "retired")).order_by("pk").defer("data")
    return viewer.html("screen/departed.html", gone=gone)


@region("world")
def world(viewer: Viewer, argument: str) -> str:
    return viewer.html(f"{viewer.campaign.system}/table.html", world=scene_for(viewer).world)
