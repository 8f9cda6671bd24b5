from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.accounts.access import signed_in
from campaigns.accounts.models import Person
from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write
from campaigns.invites.links import ROLES, Invite, replace_link
from campaigns.seats import membership, returning
from campaigns.seats.membership import seat_in
from rules.web.htmx import by_htmx, go


@page(Role.SPECTATOR)
def people(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return show(viewer, "seats/people.html")


@page(Role.NARRATOR)
def seat(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    return show(viewer, "seats/seat.html", seat=seat_in(viewer.campaign, ref))


@change(Role.SPECTATOR)
def rename(request: HttpRequest, write: Write) -> str:
    membership.rename(write, seat_in(write.campaign, write.viewer.seat.ref), request.POST.get("name", ""))
    return write.viewer.link("people")


@change(Role.SPECTATOR, archived_too=True)
def leave(request: HttpRequest, write: Write) -> str:
    membership.vacate(write, seat_in(write.campaign, write.viewer.seat.ref))
    return reverse("home")


@change(Role.NARRATOR, archived_too=True)
def set_role(request: HttpRequest, write: Write, ref: str) -> str | None:
    membership.set_role(write, seat_in(write.campaign, ref), request.POST.get("role", ""))
    return write.viewer.link("people") if ref == write.viewer.seat.ref else None


@change(Role.NARRATOR, archived_too=True)
def remove(request: HttpRequest, write: Write, ref: str) -> str | None:
    themselves = ref == write.viewer.seat.ref
    membership.vacate(write, seat_in(write.campaign, ref), removed=not themselves)
    if request.POST.get("new_links"):
        for role in ROLES:
            if Invite(write.campaign, role).is_open:
                replace_link(write, role)
    return reverse("home") if themselves else None


@change(Role.NARRATOR, archived_too=True)
def let_back(request: HttpRequest, write: Write, ref: str) -> None:
    membership.let_back(write, seat_in(write.campaign, ref, left=True))


@change(Role.NARRATOR)
def approve(request: HttpRequest, write: Write, ref: str) -> None:
    returning.approve(write, ref)


@change(Role.NARRATOR)
def decline(request: HttpRequest, write: Write, ref: str) -> None:
    returning.decline(write, ref)


@signed_in
@require_safe
def asked(request: HttpRequest, person: Person, ref: str) -> HttpResponseBase:
    """Where someone waits for a seat. The page asks again every two seconds."""
    # The request is read first: approval removes it and gives the seat in one step.
    waiting = returning.waiting(ref).filter(person=person).first()
    if person.seats.filter(campaign__ref=ref, left=False).exists():
        return go(request, reverse("arrive", args=[ref]))
    if by_htmx(request):
        return HttpResponse(status=204) if waiting else go(request, request.path)
    game = waiting and waiting.seat.campaign.game
    return render(request, "seats/asked.html", {"waiting": waiting, "game": game})
