"""The server refuses a body over 2.5 MB, unless someone signed in sends it to a view marked here."""

from collections.abc import Callable
from importlib import import_module

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest
from django.urls import Resolver404, resolve

# Room for the form round the file, and for the view to give its own refusal of a file just over the limit.
MARGIN = 512 * 1024


def accepts_upload[View: Callable[..., object]](megabytes: int) -> Callable[[View], View]:
    """Let a view receive a file of this size. The view still checks who sent it, and what it is."""

    def mark(view: View) -> View:
        vars(view)["upload_limit"] = megabytes * 1024 * 1024 + MARGIN
        return view

    return mark


def upload_limit(request: HttpRequest) -> int:
    """How many bytes this request may carry, judged from its headers alone."""
    try:
        limit: int = getattr(resolve(request.path_info).func, "upload_limit", 0)
    except Resolver404:
        return 0
    sessions = import_module(settings.SESSION_ENGINE)
    request.session = sessions.SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    return limit if limit and request.method == "POST" and get_user(request).is_authenticated else 0
