from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.accounts.names import name_key
from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write
from campaigns.endings import bin, closing, erasing
from campaigns.log.views import LAST_NUMBER
from rules.errors import Refusal
from rules.values import Value
from rules.web.reading import submitted


class Emptying(Value):
    # The newest thing that the page showed, so that nothing binned since is erased unseen.
    newest: int


@page(Role.PLAYER)
def bin_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return show(viewer, "endings/bin.html")


@change(Role.PLAYER)
def restore(request: HttpRequest, write: Write, ref: str) -> None:
    bin.restore(write, bin.one_binned(write.viewer, ref))


@change(Role.PLAYER)
def erase(request: HttpRequest, write: Write, ref: str) -> None:
    bin.erase(write, [bin.one_binned(write.viewer, ref)])


@change(Role.PLAYER)
def empty(request: HttpRequest, write: Write) -> None:
    newest = submitted(Emptying, request.POST).newest
    bin.erase(write, [thing for thing in bin.binned(write.viewer) if thing.version <= newest])


@change(Role.SPECTATOR, archived_too=True)
def redact(request: HttpRequest, write: Write, number: int) -> None:
    event = write.viewer.events().filter(number=min(number, LAST_NUMBER), kind="talk").first()
    if not event:
        raise Http404
    erasing.redact(write, event)


@change(Role.NARRATOR, archived_too=True)
def archive(request: HttpRequest, write: Write) -> str:
    closing.set_archived(write, True)
    return write.viewer.link("settings")


@change(Role.NARRATOR, archived_too=True)
def reopen(request: HttpRequest, write: Write) -> str:
    closing.set_archived(write, False)
    return write.viewer.link("settings")


@change(Role.NARRATOR, archived_too=True)
def hand_over(request: HttpRequest, write: Write) -> str:
    closing.hand_over(write, request.POST.get("to", ""))
    return write.viewer.link("people")


@page(Role.NARRATOR)
def ask_to_delete(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return show(viewer, "endings/delete_campaign.html")


@change(Role.NARRATOR, archived_too=True)
def delete(request: HttpRequest, write: Write) -> str:
    if name_key(request.POST.get("name", "")) != name_key(write.campaign.name):
        raise Refusal(_("Type the campaign’s name to show that you mean it."), "name")
    erasing.delete_campaign(write)
    return reverse("home")
