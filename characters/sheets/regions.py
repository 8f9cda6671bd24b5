from campaigns.core.cache import cached
from campaigns.core.models import Thing
from campaigns.core.viewer import Viewer
from campaigns.live.regions import region
from characters.sheets.figure import Figure
from characters.storage import BOTH, CHARACTER, shown_in_play


def shown(viewer: Viewer, ref: str) -> Thing:
    """A character to show, without a query if it is in play."""
    playing = (
        thing for thing in shown_in_play(viewer.campaign) if thing.ref == ref and viewer.sees(thing.audience)
    )
    return next(playing, None) or viewer.thing(ref, *BOTH)


def own_characters(viewer: Viewer) -> list[Thing]:
    return [thing for thing in shown_in_play(viewer.campaign) if thing.owner == viewer.seat.ref]


@region("sheet_head", *BOTH)
def sheet_head(viewer: Viewer, ref: str) -> str:
    return Figure(viewer, shown(viewer, ref)).html("sheets/head.html")


@region("sheet", *BOTH)
def sheet(viewer: Viewer, ref: str) -> str:
    figure = Figure(viewer, shown(viewer, ref))
    return figure.html(f"{viewer.campaign.system}/sheet.html" if figure.open else "sheets/closed.html")


@region("sheet_tabs")
def sheet_tabs(viewer: Viewer, ref: str) -> str:
    return viewer.html("sheets/tabs.html", own=own_characters(viewer), ref=ref)


@region("own_sheets", *BOTH)
def own_sheets(viewer: Viewer, argument: str) -> str:
    """Tells any page that one of the viewer's sheets has changed, and whether it waits for a decision."""
    return "".join(Figure(viewer, thing).html("sheets/undecided.html") for thing in own_characters(viewer))


@region("navigation")
def navigation(viewer: Viewer, argument: str) -> str:
    own = own_characters(viewer)
    link = viewer.link("sheet", own[0].ref) if own else viewer.link("new_character")
    key = ("navigation", viewer.rights, link, viewer.campaign.stamp(cast=False))
    return cached(key, lambda: viewer.html("parts/navigation.html", sheet_link=link))


@region("log_filter")
def log_filter(viewer: Viewer, ref: str) -> str:
    gone = viewer.things(CHARACTER).exclude(status="active").order_by("pk")
    playing = [thing for thing in shown_in_play(viewer.campaign) if viewer.sees(thing.audience)]
    return viewer.html("sheets/log_filter.html", characters=[*playing, *gone], ref=ref)
