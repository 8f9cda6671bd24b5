from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from campaigns.core.models import Role, Thing
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write
from campaigns.sessions.session import SESSION, amend
from characters.sessions import recaps, running
from characters.sessions.statistics import MOST_ENTRIES, Statistics
from characters.storage import BOTH


def _asked_for(request: HttpRequest, viewer: Viewer, name: str, *kinds: str) -> Thing | None:
    ref = request.GET.get(name, "")
    return viewer.thing(ref, *kinds) if ref else None


@page(Role.SPECTATOR, cache=True)
def sessions(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    after = _asked_for(request, viewer, "after", SESSION)
    return show(viewer, "sessions/list_page.html", after=after.ref if after else "")


@page(Role.SPECTATOR, cache=True)
def session(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    return show(viewer, "sessions/page.html", thing=viewer.thing(ref, SESSION))


@page(Role.SPECTATOR, cache=True)
def statistics(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    thing = _asked_for(request, viewer, "session", SESSION)
    character = _asked_for(request, viewer, "character", *BOTH)
    return show(
        viewer,
        "sessions/statistics.html",
        thing=thing,
        character=character,
        statistics=Statistics(viewer, thing, character),
        limit=MOST_ENTRIES,
        has_criticals="critical" in viewer.campaign.game.highlights.values(),
    )


@change(Role.NARRATOR)
def start(request: HttpRequest, write: Write) -> None:
    running.start(write)


@change(Role.NARRATOR)
def end(request: HttpRequest, write: Write, ref: str) -> None:
    running.end(write, write.viewer.thing(ref, SESSION))


@page(Role.NARRATOR)
def register(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    return show(
        viewer,
        "sessions/register.html",
        title=_("Who is here"),
        post=viewer.link("mark_register", ref),
        help=_("Their characters get the session’s awards."),
        seats=[seat for seat in viewer.members if seat.role != Role.SPECTATOR],
        present=running.present(viewer, viewer.thing(ref, SESSION)),
    )


@change(Role.NARRATOR)
def mark(request: HttpRequest, write: Write, ref: str) -> None:
    """Someone who has not been seen yet is left unmarked, so that they count if they turn up."""
    thing, here = write.viewer.thing(ref, SESSION), request.POST.getlist("here")
    running.require_playing(thing)
    amend(write, thing, undoable=False, marked={})
    present = running.present(write.viewer, thing)
    marked = {seat: seat in here for seat in write.viewer.seats if seat in here or seat in present}
    amend(write, thing, undoable=False, marked=marked)


@change(Role.NARRATOR)
def redraft(request: HttpRequest, write: Write, ref: str) -> None:
    recaps.draft_recap(write, write.viewer.thing(ref, SESSION))


@change(Role.NARRATOR)
def publish(request: HttpRequest, write: Write, ref: str) -> None:
    recaps.publish_recap(write, write.viewer.thing(ref, SESSION))
