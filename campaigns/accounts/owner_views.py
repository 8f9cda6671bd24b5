"""The owner's list of everyone on the server."""

from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.accounts import tickets
from campaigns.accounts.access import owner_only
from campaigns.accounts.models import Person
from campaigns.accounts.names import LONGEST_NAME
from campaigns.accounts.sharing import Shared
from campaigns.core.write import one_writer
from campaigns.search.folding import containing
from rules.web.htmx import go

PAGE_SIZE = 50


@owner_only
@require_safe
def people(request: HttpRequest, person: Person) -> HttpResponse:
    sought = request.GET.get("name", "")[:LONGEST_NAME]
    found = Person.objects.filter(containing("name", sought)).annotate(
        campaigns=Count("seats", filter=Q(seats__left=False))
    )
    page = Paginator(found.order_by("-is_owner", "-invited", "name", "pk"), PAGE_SIZE)
    context = {
        "page": page.get_page(request.GET.get("page")),
        "sought": sought,
        "open": settings.OPEN_SIGN_UP,
        "unused": tickets.unused(tickets.INVITATION).count(),
    }
    return render(request, "accounts/server_people.html", context)


@owner_only
@require_POST
def invite(request: HttpRequest, person: Person) -> HttpResponse:
    shared = Shared.at(request, tickets.INVITATION, tickets.issue(person, tickets.INVITATION))
    return render(request, "accounts/invitation.html", {"shared": shared})


@owner_only
@require_POST
def cancel_invitations(request: HttpRequest, person: Person) -> HttpResponseBase:
    with one_writer():
        tickets.unused(tickets.INVITATION).delete()
    return go(request, reverse("server_people"))


@owner_only
@require_POST
def set_invited(request: HttpRequest, person: Person, ref: str) -> HttpResponseBase:
    with one_writer():
        accounts = Person.objects.filter(ref=ref, username__isnull=False)
        accounts.update(invited=request.POST.get("invited") == "on")
    return go(request, reverse("server_people"))
