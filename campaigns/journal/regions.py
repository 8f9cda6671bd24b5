from campaigns.core.viewer import Viewer
from campaigns.journal.shelves import open_quests
from campaigns.live.regions import region


@region("quests")
def quests(viewer: Viewer, argument: str) -> str:
    return viewer.html("journal/quests.html", quests=open_quests(viewer))
