"""A person's own account page."""

from django.contrib.auth import authenticate
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.accounts import credentials, signing, tickets
from campaigns.accounts.access import signed_in, with_account
from campaigns.accounts.models import Person
from campaigns.accounts.sharing import Shared
from campaigns.core.views import device_of
from rules.errors import Refusal
from rules.web.htmx import go


def confirm_password(request: HttpRequest, person: Person) -> None:
    """Wrong guesses count against signing in, so a borrowed phone is no way to find a password."""
    if not authenticate(request, username=person.username, password=request.POST.get("current", "")):
        raise Refusal(_("That is not your password."), "current")


def _done(request: HttpRequest, what: str) -> HttpResponseBase:
    return go(request, reverse("account", query={"done": what}))


@signed_in
@require_safe
def account(request: HttpRequest, person: Person) -> HttpResponse:
    others = person.devices.filter(expire_date__gt=timezone.now()).exclude(pk=device_of(request)).count()
    context = {"person": person, "others": others, "done": request.GET.get("done")}
    return render(request, "accounts/account.html", context)


@with_account
@require_POST
def rename(request: HttpRequest, person: Person) -> HttpResponseBase:
    credentials.give_name(person, request.POST.get("name", ""))
    credentials.save_account(person, ["name", "username"])
    return _done(request, "name")


@with_account
@require_POST
def change_password(request: HttpRequest, person: Person) -> HttpResponseBase:
    confirm_password(request, person)
    credentials.change_password(person, request.POST.get("password", ""), keeping=device_of(request))
    request.session.cycle_key()  # so that a copy of this device's cookie stops working too
    return _done(request, "password")


@signed_in
@require_POST
def device_link(request: HttpRequest, person: Person) -> HttpResponse:
    shared = Shared.at(request, tickets.NEW_DEVICE, tickets.issue(person, tickets.NEW_DEVICE))
    return render(request, "accounts/device_link.html", {"shared": shared})


@signed_in
@require_POST
def sign_out_others(request: HttpRequest, person: Person) -> HttpResponseBase:
    signing.sign_out_elsewhere(person, keeping=device_of(request))
    return _done(request, "devices")


@signed_in
@require_POST
def sign_out(request: HttpRequest, person: Person) -> HttpResponseBase:
    signing.sign_out(request)
    return forgetting(go(request, reverse("home")))


def forgetting(response: HttpResponseBase) -> HttpResponseBase:
    """Browsers heed this over HTTPS only; static/js/50-people.js does the same on a home network."""
    response["Clear-Site-Data"] = '"storage"'
    return response
