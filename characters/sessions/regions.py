from urllib.parse import urlencode

from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.journal.pages import PAGE
from campaigns.journal.reading import markdown_html, page_html
from campaigns.live.regions import region
from campaigns.sessions.session import ENDED, PLANNED, PLAYING, SESSION, Sitting, latest
from characters.sessions.recaps import chat_text, hidden_names, opening_of
from characters.sessions.running import earners
from characters.storage import shown_in_play

AT_A_TIME = 30


def _sitting(viewer: Viewer, status: str) -> Sitting | None:
    thing = latest(viewer, status)
    return Sitting(viewer, thing) if thing else None


def _award(viewer: Viewer, sitting: Sitting | None) -> dict[str, str]:
    """The award that the ending could not give by itself. It is offered until the recap is out."""
    game = viewer.campaign.game
    if not (viewer.narrates and sitting and sitting.session.award_waits) or sitting.published:
        return {}
    party = earners(shown_in_play(viewer.campaign), sitting.session.came)
    query = urlencode({f"party.{thing.ref}.who": thing.ref for thing in party})
    return {
        "label": game.table_actions[game.award].label,
        "link": f"{viewer.link('table_form', game.award)}?{query}",
    }


@region("next_session", SESSION)
def next_session(viewer: Viewer, argument: str) -> str:
    return viewer.html(
        "sessions/next.html", playing=_sitting(viewer, PLAYING), sitting=_sitting(viewer, PLANNED)
    )


@region("session_bar", SESSION, PAGE)
def session_bar(viewer: Viewer, argument: str) -> str:
    if not viewer.is_at_least(Role.NARRATOR) or not viewer.may_write:
        return ""
    ended = _sitting(viewer, ENDED)
    return viewer.html(
        "sessions/bar.html", playing=_sitting(viewer, PLAYING), ended=ended, award=_award(viewer, ended)
    )


@region("last_time", SESSION, PAGE)
def last_time(viewer: Viewer, argument: str) -> str:
    if not (sitting := _sitting(viewer, ENDED)):
        return ""
    opening = sitting.recap and markdown_html(viewer, opening_of(sitting.recap), sitting.recap)
    return viewer.html("sessions/last.html", sitting=sitting, opening=opening, award=_award(viewer, sitting))


@region("session", SESSION, PAGE)
def session(viewer: Viewer, ref: str) -> str:
    sitting = Sitting(viewer, viewer.thing(ref, SESSION))
    recap = sitting.recap
    return viewer.html(
        "sessions/session.html",
        sitting=sitting,
        award=_award(viewer, sitting),
        recap=recap and page_html(viewer, recap),
        chat=recap and chat_text(viewer, recap),
        hidden=recap and viewer.narrates and hidden_names(viewer, sitting.thing, recap),
    )


@region("past_sessions", SESSION)
def past_sessions(viewer: Viewer, argument: str) -> str:
    """The argument is the ref of the session to carry on after."""
    things = viewer.things(SESSION).filter(status=ENDED).order_by("-pk")
    if argument:
        things = things.filter(pk__lt=viewer.thing(argument, SESSION).pk)
    found = [Sitting(viewer, thing) for thing in things[: AT_A_TIME + 1]]
    older = found[AT_A_TIME - 1].thing.ref if len(found) > AT_A_TIME else ""
    return viewer.html("sessions/past.html", sittings=found[:AT_A_TIME], older=older)
