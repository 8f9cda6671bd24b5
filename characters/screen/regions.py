from campaigns.core.cache import cached
from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.live.regions import region
from characters.scenes import scene_for
from characters.sheets.figure import Figure
from characters.storage import BOTH, CHARACTER, NPC, shown_in_play
from rules.performing import obstacle

ON_THE_TOOLBAR = 4  # of the game's own actions


def figures(viewer: Viewer, kind: str) -> list[Figure]:
    playing = shown_in_play(viewer.campaign)
    return [Figure(viewer, thing) for thing in playing if thing.kind == kind and viewer.sees(thing.audience)]


@region("toolbar", *BOTH)
def toolbar(viewer: Viewer, argument: str) -> str:
    if not viewer.narrates or not viewer.may_write:
        return viewer.html("screen/watching.html")
    game, scene = viewer.campaign.game, scene_for(viewer)
    names = [name for name, action in game.table_actions.items() if not obstacle(action, scene)]
    shown = [name for name in names if name not in game.off_toolbar][:ON_THE_TOOLBAR]
    folded = [name for name in names if name not in (*shown, *game.off_toolbar)]
    players = [seat for seat in viewer.members if seat.role != Role.NARRATOR]
    # Most changes to a sheet leave it alone.
    key = ("toolbar", viewer.identity, viewer.campaign.stamp(cast=False), *names)
    return cached(
        key, lambda: viewer.html("screen/toolbar.html", shown=shown, folded=folded, players=players)
    )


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
