"""The ways in: signing in, signing up, the owner's link and a link from another device."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import authenticate
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from campaigns.accounts import signing, tickets
from campaigns.accounts.access import by_link, visitor
from campaigns.accounts.credentials import give_name, give_password, save_account
from campaigns.accounts.models import Person
from campaigns.accounts.names import name_key
from campaigns.accounts.owner import owner_path, owner_token
from campaigns.accounts.throttle import throttle
from campaigns.core.write import one_writer
from campaigns.seats.membership import refresh_seats
from rules.errors import Refusal
from rules.web.htmx import go
from rules.web.problems import problem


@by_link
def sign_in(request: HttpRequest) -> HttpResponseBase:
    wanted = request.POST.get("next") or request.GET.get("next", "")
    local = wanted.startswith("/") and wanted.isprintable() and url_has_allowed_host_and_scheme(wanted, None)
    onward = wanted if local else reverse("home")
    if request.method != "POST":
        context = {"next": onward, "open": settings.OPEN_SIGN_UP, "unowned": bool(owner_path())}
        return render(request, "accounts/sign_in.html", {**context, "person": visitor(request)})
    throttle(request, "sign in")
    name, password = name_key(request.POST.get("name", "")), request.POST.get("password", "")
    person = authenticate(request, username=name, password=password)
    if not isinstance(person, Person):
        raise Refusal(_("That name and password do not match."), "password")
    signing.sign_in(request, person)
    return go(request, onward)


def _enrol(request: HttpRequest, door: str, admit: Callable[[Person], None]) -> HttpResponseBase:
    """Make an account, of the guest who is signed in if there is one. An account holder keeps theirs."""
    person = visitor(request)
    if request.method != "POST":
        return render(request, "accounts/sign_up.html", {"door": door, "person": person})
    throttle(request, "sign up")
    person = person or Person()
    if person.is_guest:
        give_name(person, request.POST.get("name", ""))
        give_password(person, request.POST.get("password", ""))
    with one_writer(), transaction.atomic():
        admit(person)
        save_account(person)
    refresh_seats(person)
    signing.sign_in(request, person)
    return go(request, reverse("start" if person.may_host and not person.seats.exists() else "home"))


@by_link
def sign_up(request: HttpRequest) -> HttpResponseBase:
    person = visitor(request)
    if person and not person.is_guest:
        return go(request, reverse("account"))
    if not settings.OPEN_SIGN_UP and not (person and person.seats.filter(left=False).exists()):
        reason = _("New accounts here are by the owner’s invitation. To play, you need only an invite link.")
        return problem(request, 403, reason)
    return _enrol(request, "open", lambda person: None)


@by_link
def owner(request: HttpRequest, token: str) -> HttpResponseBase:
    gone = _("This link is wrong, or the server has its owner already.")

    def admit(person: Person) -> None:
        if not owner_path():
            raise Refusal(gone)
        person.is_owner = person.invited = True

    if not constant_time_compare(token, owner_token()) or not owner_path():
        return problem(request, 404, gone)
    return _enrol(request, "owner", admit)


def _spent(request: HttpRequest) -> HttpResponseBase:
    return problem(request, 404, _("This link has been used, or has run out. Ask for a new one."))


@by_link
def invitation(request: HttpRequest, token: str) -> HttpResponseBase:
    ticket = tickets.find(token, tickets.INVITATION)
    if not ticket:
        return _spent(request)

    def admit(person: Person) -> None:
        # The owner, trying their own link, does not use it up.
        if not person.is_owner and not tickets.spend(ticket):
            raise Refusal(_("Someone has just used this link. Ask for a new one."))
        person.invited = True

    return _enrol(request, "invitation", admit)


@by_link
def new_device(request: HttpRequest, token: str) -> HttpResponseBase:
    ticket = tickets.find(token, tickets.NEW_DEVICE)
    if ticket and request.method != "POST":
        context = {"mover": ticket.person, "person": visitor(request)}
        return render(request, "accounts/new_device.html", context)
    if not ticket or not tickets.spend(ticket):
        return _spent(request)
    signing.sign_in(request, ticket.person)
    seats = ticket.person.seats.filter(left=False).values_list("campaign__ref", flat=True)
    return go(request, reverse("arrive", args=[seats[0]]) if len(seats) == 1 else reverse("home"))
