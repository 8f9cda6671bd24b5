"""Decorators for the views inside a campaign: 404 for outsiders, 403 for the wrong role."""

import gzip
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseNotAllowed,
    JsonResponse,
)
from django.middleware.csrf import get_token
from django.utils.translation import gettext as _

from campaigns.accounts.access import View, ask_to_sign_in
from campaigns.core.cache import keep, recall
from campaigns.core.viewer import Viewer, find_viewer
from campaigns.core.write import Repeated, Write, writing
from campaigns.live.notices import give_way
from campaigns.live.updates import Feed, Watching
from rules.dice import Dice, TypedDice
from rules.errors import Refusal
from rules.web.access import declare
from rules.web.htmx import by_htmx, go

READ = ("GET", "HEAD")


def show(viewer: Viewer, template: str, **context: Any) -> HttpResponse:
    return HttpResponse(viewer.html(template, **context))


def device_of(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME, "").replace("\0", "")


def page(need: str, *, methods: tuple[str, ...] = READ, cache: bool = False) -> Callable[[View], View]:
    """For a view that takes (request, viewer, ...).

    `cache` is for pages made from the campaign and the address alone.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guard(request: HttpRequest, campaign: str, **kwargs: Any) -> HttpResponseBase:
            viewer = find_viewer(device_of(request), campaign)
            if not viewer:
                if not request.user.is_authenticated:
                    return ask_to_sign_in(request)
                raise Http404
            if request.method not in methods:
                return HttpResponseNotAllowed(methods)
            viewer.require(need)
            if request.method not in READ:
                viewer.require_own_seat()
            if settings.CSRF_COOKIE_NAME not in request.COOKIES:
                get_token(request)
            try:
                if cache:
                    response = _from_cache(request, viewer, lambda: view(request, viewer, **kwargs))
                else:
                    response = view(request, viewer, **kwargs)
            except Repeated as repeated:
                response = reply(request, viewer, repeated.landing)
            response.headers.setdefault("Cache-Control", "private, no-store")
            return response

        guard.methods = methods  # type: ignore[attr-defined]
        return declare(guard, str(need))

    return decorate


def change(need: str, *, archived_too: bool = False) -> Callable[[Callable[..., str | None]], View]:
    """For a POST view that takes (request, write, ...) and runs with the campaign locked.

    It returns an address to go to, or None for the page to be brought up to date where it is.
    """

    def decorate(view: Callable[..., str | None]) -> View:
        @page(need, methods=("POST",))
        @wraps(view)
        def locked(request: HttpRequest, viewer: Viewer, **kwargs: Any) -> HttpResponseBase:
            with writing_for(request, viewer, archived_too=archived_too) as write:
                write.landing = view(request, write, **kwargs) or ""
            return reply(request, write.viewer, write.landing)

        return locked

    return decorate


def tap_key(request: HttpRequest) -> str:
    return request.headers.get("Rushlight-Key", "")[:64].replace("\0", "")


def writing_for(
    request: HttpRequest, viewer: Viewer, *, archived_too: bool = False
) -> AbstractContextManager[Write]:
    """A write with this tap's key and dice. For views with slow work to do before taking the lock."""
    key = tap_key(request)
    secret = bool(request.POST.get("secret"))
    return writing(viewer, key=key, dice=_dice_for(request), secret=secret, archived_too=archived_too)


def _dice_for(request: HttpRequest) -> Dice:
    if not request.POST.get("real"):
        return Dice()
    try:
        return TypedDice(map(int, request.POST.getlist("faces")))
    except ValueError:
        raise Refusal(_("Type the number that the die shows."), "faces") from None


def reply(request: HttpRequest, viewer: Viewer, landing: str = "") -> HttpResponseBase:
    """After a write: go somewhere, or send the page what its socket is about to."""
    if landing or not by_htmx(request):
        return go(request, landing or viewer.link("campaign"))
    give_way(viewer.campaign.pk)
    watching = Watching.read(request.headers.get("Rushlight-Live", ""), viewer)
    return JsonResponse(Feed(viewer.campaign, watching.since).update_for(viewer, watching))


def _from_cache(
    request: HttpRequest, viewer: Viewer, render: Callable[[], HttpResponseBase]
) -> HttpResponseBase:
    zipped = "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", "")
    key = ("page", request.path, request.META.get("QUERY_STRING"), viewer.identity, zipped)
    version = viewer.campaign.version
    if (body := recall(key, version)) is None:
        response = render()
        if response.status_code != 200 or not isinstance(response, HttpResponse):
            return response
        body = keep(key, gzip.compress(response.content, 3) if zipped else response.content, version)
    return HttpResponse(body, headers={"Content-Encoding": "gzip"} if zipped else None)
