from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from campaigns.core.edits import edits_in
from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write
from campaigns.hosting.downloads import file_name
from campaigns.sessions import planning
from campaigns.sessions.calendar_file import calendar_file
from campaigns.sessions.planning import Plan
from campaigns.sessions.session import ENDED, SESSION, Answer, Session, latest, session_of
from rules.values import Value
from rules.web.reading import submitted


class Reply(Value):
    answer: Answer


@page(Role.NARRATOR)
def plan(request: HttpRequest, viewer: Viewer, ref: str = "") -> HttpResponse:
    thing = viewer.thing(ref, SESSION) if ref else None
    if thing:
        session = session_of(thing)
    else:
        before = latest(viewer, ENDED)
        usual = session_of(before).model_dump(include={"place", "hours"}) if before else {}
        session = Session(number=1, **usual)
    typed = planning.as_typed(session)
    return show(
        viewer,
        "sessions/plan.html",
        title=thing.name if thing else _("Plan the next session"),
        post=viewer.link("reschedule_session", ref) if thing else viewer.link("schedule_session"),
        thing=thing,
        session=session,
        when=typed["when"],
        opened_with=thing and typed,
        zones=planning.zones(),
    )


@change(Role.NARRATOR)
def schedule(request: HttpRequest, write: Write) -> None:
    planning.schedule(write, submitted(Plan, request.POST))


@change(Role.NARRATOR)
def reschedule(request: HttpRequest, write: Write, ref: str) -> None:
    thing, typed = write.viewer.thing(ref, SESSION), submitted(Plan, request.POST).stored()
    now = planning.as_typed(session_of(thing))
    planning.reschedule(write, thing, Plan.checked(now | edits_in(request.POST, typed, now)))


@change(Role.NARRATOR)
def cancel(request: HttpRequest, write: Write, ref: str) -> None:
    planning.cancel(write, write.viewer.thing(ref, SESSION))


@change(Role.PLAYER)
def answer(request: HttpRequest, write: Write, ref: str) -> None:
    planning.answer(write, write.viewer.thing(ref, SESSION), submitted(Reply, request.POST).answer)


@page(Role.SPECTATOR)
def calendar(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    thing, campaign = viewer.thing(ref, SESSION), viewer.campaign
    if not thing.data["starts"]:
        raise Http404
    body = calendar_file(campaign, thing, request.build_absolute_uri(viewer.link("campaign")))
    name = file_name(campaign.name, f"-{thing.data['number']}.ics")
    disposition = content_disposition_header(True, name)
    return HttpResponse(body, "text/calendar; charset=utf-8", headers={"Content-Disposition": disposition})
