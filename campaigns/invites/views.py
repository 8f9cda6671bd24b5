"""The narrator's side of invites."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.accounts.sharing import Shared
from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write
from campaigns.hosting.phones import reach
from campaigns.invites.links import ROLES, Invite, close_link, replace_link


def _role(request: HttpRequest) -> str:
    role = request.POST.get("role") or request.GET.get("role", Role.PLAYER.value)
    if role not in ROLES:
        raise Http404
    return role


def _show(request: HttpRequest, viewer: Viewer, template: str) -> HttpResponse:
    role = _role(request)
    token = Invite(viewer.campaign, role).token
    shared = Shared.at(request, "join", token) if token else None
    return show(viewer, template, role=role, shared=shared, request=request, reach=reach(request))


@page(Role.NARRATOR)
def invite(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _show(request, viewer, "invites/invite.html")


@page(Role.NARRATOR)
def card(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _show(request, viewer, "invites/card.html")


@change(Role.NARRATOR)
def replace(request: HttpRequest, write: Write) -> str:
    replace_link(write, _role(request))
    return f"{write.viewer.link('invite')}?role={_role(request)}"


@change(Role.NARRATOR)
def close(request: HttpRequest, write: Write) -> str:
    close_link(write, _role(request))
    return f"{write.viewer.link('invite')}?role={_role(request)}"
