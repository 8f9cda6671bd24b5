"""A campaign's front page."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import page, show
from campaigns.live.regions import region
from campaigns.sessions.session import ENDED, PLANNED, PLAYING, SESSION
from characters.screen.regions import figures
from characters.storage import CHARACTER, shown_in_play


class Step(NamedTuple):
    done: bool
    title: str
    hint: str
    button: str
    route: str
    in_panel: bool = False


def _first_steps(viewer: Viewer) -> list[Step]:
    """Empty once all are done, or a session has been played without them."""
    sessions = viewer.things(SESSION)
    if not (viewer.narrates and viewer.may_write) or sessions.filter(status=ENDED).exists():
        return []
    steps = [
        Step(
            any(seat.role == Role.PLAYER for seat in viewer.members),
            _("Invite your players"),
            _("Send a link or show its QR code. They need no account."),
            _("Get the link"),
            "invite",
        ),
        Step(
            viewer.things(CHARACTER).exists(),
            _("Gather the party"),
            _("Players make their own characters as they join, or you can make one for them."),
            _("Make a character"),
            "new_character",
        ),
        Step(
            sessions.filter(status__in=(PLANNED, PLAYING)).exists(),
            _("Set a date"),
            _("Everyone sees it in their own time zone, and says whether they can come."),
            _("Plan the first session"),
            "plan_session",
            in_panel=True,
        ),
    ]
    return [] if all(step.done for step in steps) else steps


@region("front_head")
def head(viewer: Viewer, argument: str) -> str:
    party = (thing for thing in shown_in_play(viewer.campaign) if thing.kind == CHARACTER)
    own = next((thing for thing in party if thing.owner == viewer.seat.ref), None)
    offered = not own and viewer.seat.role == Role.PLAYER and not viewer.campaign.archived
    return viewer.html("pages/front_head.html", own=own, offered=offered, steps=_first_steps(viewer))


@region("front_party", CHARACTER)
def party(viewer: Viewer, argument: str) -> str:
    return viewer.html("pages/front_party.html", figures=figures(viewer, CHARACTER))


@page(Role.SPECTATOR, cache=True)
def front(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return show(viewer, "pages/front.html")
