"""Who may use the views that lie outside any campaign."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from campaigns.accounts.models import Person
from rules.web.access import declare, public
from rules.web.htmx import by_htmx
from rules.web.problems import problem

View = Callable[..., HttpResponseBase]


def ask_to_sign_in(request: HttpRequest) -> HttpResponseBase:
    if request.method == "GET" and not by_htmx(request):
        return redirect_to_login(request.get_full_path())
    return problem(request, 401, _("You are signed out. Sign in again in another tab, then try once more."))


def _guarded(view: View, access: str, objection: Callable[[Person], str]) -> View:
    @wraps(view)
    def guard(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not isinstance(request.user, Person):
            return ask_to_sign_in(request)
        if reason := objection(request.user):
            raise PermissionDenied(reason)
        response = view(request, request.user, **kwargs)
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response

    return declare(guard, access)


def signed_in(view: View) -> View:
    """For any account or guest. The view takes (request, person, ...)."""
    return _guarded(view, "signed in", lambda person: "")


def with_account(view: View) -> View:
    return _guarded(view, "account", lambda person: _("That needs an account.") if person.is_guest else "")


def owner_only(view: View) -> View:
    return _guarded(
        view, "owner", lambda person: "" if person.is_owner else _("Only the server’s owner can do that.")
    )


def host_only(view: View) -> View:
    """For whatever makes a new campaign."""
    reason = gettext_lazy("Starting a campaign here needs an account and the owner’s invitation.")
    return _guarded(view, "host", lambda person: "" if person.may_host else str(reason))


def by_link(view: View) -> View:
    """A public page whose address may hold a token, which is kept out of caches and referrers."""

    @wraps(view)
    def guard(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        response = view(request, **kwargs)
        response["Cache-Control"] = "private, no-store"
        response["Referrer-Policy"] = "strict-origin"
        response["X-Robots-Tag"] = "noindex"
        return response

    return public(require_http_methods(["GET", "HEAD", "POST"])(guard))


def visitor(request: HttpRequest) -> Person | None:
    return request.user if isinstance(request.user, Person) else None
