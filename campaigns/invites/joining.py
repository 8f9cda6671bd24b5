"""The invited person's side: take a new seat, or ask for an old one."""

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.accounts.access import by_link, visitor
from campaigns.accounts.signing import sign_in
from campaigns.accounts.throttle import throttle
from campaigns.core.models import Role, Seat
from campaigns.invites.links import campaign_of, invite_to
from campaigns.seats import membership, returning
from rules.errors import Refusal
from rules.web.htmx import go
from rules.web.problems import problem


@by_link
def join(request: HttpRequest, token: str) -> HttpResponseBase:
    campaign, person = campaign_of(token), visitor(request)
    seat = Seat.objects.filter(campaign=campaign, person=person).first() if campaign and person else None
    if campaign and seat and not seat.left:
        return go(request, reverse("arrive", args=[campaign.ref]))
    closed = _("This invite link has been closed or replaced. Ask whoever runs the game for a new one.")
    if not campaign or not (invite := invite_to(campaign, token)):
        return problem(request, 404, closed)
    if seat and seat.removed:
        return problem(request, 403, membership.removed_reason())
    if request.method != "POST":
        context = {"campaign": campaign, "game": campaign.game, "role": invite.role, "person": person}
        name = seat.name if seat else person.name if person else ""
        seats = returning.seats_to_ask_for(campaign, invite.role)
        return render(request, "invites/join.html", {**context, "name": name, "seats": seats})

    throttle(request, f"join {campaign.ref}")
    with membership.writing_unseated(campaign) as write:
        if not invite_to(write.campaign, token):
            raise Refusal(closed)
        if "seat" in request.POST:
            person = returning.ask(write, person, request.POST["seat"], invite.role)
            route = "asked"
        else:
            person = membership.join(write, person, request.POST.get("name", ""), invite.role)
            route = "new_character" if invite.role == Role.PLAYER and not seat else "arrive"
    sign_in(request, person)
    return go(request, reverse(route, args=[campaign.ref]))
