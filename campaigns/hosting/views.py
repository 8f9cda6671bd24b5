from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from campaigns.accounts.access import owner_only
from campaigns.accounts.models import Person
from campaigns.hosting import phones
from rules.web.htmx import by_htmx


@owner_only
@require_POST
def let_phones_in(request: HttpRequest, person: Person) -> HttpResponse:
    phones.let_in(request.POST.get("address", ""))
    return _reload(request)


@owner_only
@require_POST
def keep_phones_out(request: HttpRequest, person: Person) -> HttpResponse:
    phones.shut_out(request)
    return _reload(request)


def _reload(request: HttpRequest) -> HttpResponse:
    """The invite page's link and QR code have changed too."""
    return HttpResponseClientRefresh() if by_htmx(request) else redirect("home")
