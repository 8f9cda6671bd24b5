"""The landing page, a person's campaigns, and the way into one."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from pydantic import Field

from campaigns.accounts.access import host_only, visitor
from campaigns.accounts.models import Person
from campaigns.core.models import LONGEST_NAME, Campaign, Role
from campaigns.core.starting import start_campaign
from campaigns.core.viewer import Viewer
from campaigns.core.views import page
from characters.sheets.regions import own_characters
from rules.errors import Refusal
from rules.game import Game
from rules.registry import GAMES, game_of
from rules.translation import gettext_noop
from rules.values import Value
from rules.web.access import public
from rules.web.htmx import go
from rules.web.reading import submitted

RETRIES = timedelta(minutes=2)


class NewCampaign(Value):
    name: str = Field(title=gettext_noop("Name"), min_length=1, max_length=LONGEST_NAME)
    system: str = ""


def _games() -> list[Game[Any]]:
    return [game_of(slug) for slug in GAMES]


@public
@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    person = visitor(request)
    if not person:
        context = {"games": _games(), "open": settings.OPEN_SIGN_UP, "notices": True}
        return render(request, "pages/landing.html", context)
    seats = person.seats.filter(left=False).select_related("campaign").order_by("-campaign__version")
    current = [seat for seat in seats if not seat.campaign.archived]
    archived = [seat for seat in seats if seat.campaign.archived]
    return render(request, "pages/home.html", {"person": person, "current": current, "archived": archived})


@host_only
@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest, person: Person) -> HttpResponseBase:
    if request.method != "POST":
        return render(request, "pages/start.html", {"games": _games()})
    new = submitted(NewCampaign, request.POST)
    if new.system not in GAMES:
        raise Refusal(_("Choose a game."))
    # A tap that is sent again, because its answer was lost, leads to the campaign it made.
    same = Campaign.objects.filter(name=new.name, system=new.system, created__gt=timezone.now() - RETRIES)
    campaign = same.filter(seats__person=person, seats__role=Role.NARRATOR, last_event=1).first()
    campaign = campaign or start_campaign(person, new.name, new.system).campaign
    return go(request, reverse("campaign", args=[campaign.ref]))


@page(Role.SPECTATOR)
def arrive(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Players go to their sheet, and everyone else to the table."""
    if viewer.seat.role == Role.PLAYER and (own := own_characters(viewer)):
        return HttpResponseRedirect(viewer.link("sheet", own[0].ref))
    to_make_one = viewer.seat.role == Role.PLAYER and viewer.may_write
    return HttpResponseRedirect(viewer.link("new_character" if to_make_one else "table"))
