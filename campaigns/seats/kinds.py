from campaigns.core.kinds import register_words
from campaigns.core.viewer import Viewer
from campaigns.live.regions import region
from campaigns.seats.returning import REQUESTS, waiting
from rules.translation import gettext_noop

register_words(
    {
        "seat.renamed": gettext_noop("{before} now goes by {who}"),
        "seat.role.narrator": gettext_noop("{who} now runs the game"),
        "seat.role.player": gettext_noop("{who} is now a player"),
        "seat.role.spectator": gettext_noop("{who} is now a spectator"),
        "seat.left": gettext_noop("{who} leaves the table"),
        "seat.removed": gettext_noop("{who} is removed from the table"),
        "seat.passed": gettext_noop("{who}’s seat passes to a new browser"),
    }
)


@region("banners", REQUESTS, cast=False)
def banners(viewer: Viewer, argument: str) -> str:
    requests = waiting(viewer.campaign.ref) if viewer.narrates and viewer.may_write else ()
    return viewer.html("seats/banners.html", requests=requests)


@region("people")
def people(viewer: Viewer, argument: str) -> str:
    seats = viewer.campaign.seats.select_related("person")
    removed = seats.filter(removed=True).exclude(name="") if viewer.narrates else ()
    return viewer.html("seats/list.html", seats=seats.filter(left=False), removed=removed)


@region("arrivals")
def arrivals(viewer: Viewer, argument: str) -> str:
    return viewer.html("seats/arrivals.html")
