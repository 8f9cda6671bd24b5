from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from rules.web.problems import problem


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        reason = _(
            "This server does not answer to that name. Use the address in your invite link, "
            "or ask the server’s owner to add this name to RUSHLIGHT_HOSTS."
        )
        return problem(request, 400, reason, stranded=True)
    return problem(request, 400, _("That request was too large or garbled, so nothing was changed."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, str(exception) or _("You are not allowed to do that."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 404, _("It may have been removed, or it may not be yours to see."))


def server_error(request: HttpRequest) -> HttpResponse:
    return problem(request, 500, _("Something went wrong on the server. Its log has the details."))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return problem(request, 403, _("This page is out of date, or cookies are off. Reload it and try again."))
