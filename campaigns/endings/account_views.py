from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaigns.accounts.access import owner_only, signed_in
from campaigns.accounts.models import Person
from campaigns.accounts.signing import sign_out
from campaigns.accounts.views import confirm_password, forgetting
from campaigns.endings.forgetting import delete_person, run_alone
from rules.web.htmx import go

asks_first = require_http_methods(["GET", "HEAD", "POST"])


def _ask(request: HttpRequest, leaver: Person) -> HttpResponseBase:
    context = {"leaver": leaver, "own": leaver == request.user, "campaigns": run_alone(leaver)}
    return render(request, "endings/delete_person.html", context)


@signed_in
@asks_first
def delete_own(request: HttpRequest, person: Person) -> HttpResponseBase:
    if request.method != "POST":
        return _ask(request, person)
    if not person.is_guest:
        confirm_password(request, person)
    delete_person(person, with_campaigns="with_campaigns" in request.POST)
    sign_out(request)
    return forgetting(go(request, reverse("home")))


@owner_only
@asks_first
def delete_other(request: HttpRequest, person: Person, ref: str) -> HttpResponseBase:
    leaver = get_object_or_404(Person, ref=ref)
    if request.method != "POST":
        return _ask(request, leaver)
    delete_person(leaver, with_campaigns="with_campaigns" in request.POST)
    return go(request, reverse("server_people"))
