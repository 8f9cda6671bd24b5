"""Signing browsers in and out."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login, logout
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.accounts.models import Device, Person
from campaigns.core.cache import keep, recall
from campaigns.core.models import Seat
from campaigns.core.viewer import seated
from campaigns.core.views import device_of
from campaigns.core.write import one_writer
from campaigns.live.notices import announce_change
from rules.web.problems import problem


def sign_in(request: HttpRequest, person: Person) -> None:
    with one_writer():
        login(request, person, backend="django.contrib.auth.backends.ModelBackend")


def sign_out(request: HttpRequest) -> None:
    with one_writer(), transaction.atomic():
        _close_sockets(seated(device_of(request)))
        logout(request)


def sign_out_elsewhere(person: Person, keeping: str = "") -> None:
    """Every device but one, and any link that would sign another in."""
    with one_writer(), transaction.atomic():
        person.devices.exclude(pk=keeping).delete()
        person.tickets.all().delete()
        _close_sockets(person.seats.all())


def _close_sockets(seats: QuerySet[Seat]) -> None:
    """Once the transaction commits, each campaign's sockets are checked again."""
    for campaign_id in seats.values_list("campaign_id", flat=True):
        announce_change(campaign_id)


def locked_out(request: HttpRequest, *details: object) -> HttpResponse:
    reason = _("Too many wrong passwords for that name. Wait {minutes} minutes, then try again.")
    minutes = settings.AXES_COOLOFF_TIME // timedelta(minutes=1)
    return problem(request, 429, reason.format(minutes=minutes), "password")


def stay_signed_in(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware: a device in use starts its year afresh, at the cost of one look a day."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        device = device_of(request)
        if device and response.status_code == 200 and request.method == "GET":
            seen = ("renewed", device[:64], timezone.now().date())
            if not recall(seen):
                keep(seen, "yes")
                # Django then saves the session with a new expiry, and sends the cookie again.
                request.session.modified |= _is_due(device) and bool(request.session.keys())
        return response

    return middleware


def _is_due(device: str) -> bool:
    now = timezone.now()
    renewed_yesterday = now + timedelta(seconds=settings.SESSION_COOKIE_AGE, days=-1)
    return Device.objects.filter(pk=device, expire_date__range=(now, renewed_yesterday)).exists()
