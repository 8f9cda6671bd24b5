"""Tells the browser what went wrong: as a page, or as a reason for the script to put beside the control."""

import errno

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from rules.dice import die_name
from rules.errors import NeedDie, Refusal
from rules.web.htmx import by_htmx

NEED_DIE = 428
MOST_KEYS = 20


def problem(
    request: HttpRequest, status: int, reason: str, field: str = "", *, stranded: bool = False
) -> HttpResponse:
    if by_htmx(request):
        return JsonResponse({"reason": reason, "field": field}, status=status)
    context = {"reason": reason, "status": status, "stranded": stranded}
    return HttpResponse(render_to_string("problem.html", context), status=status)


def _ask_for_die(need: NeedDie) -> HttpResponse:
    faces = range(need.lowest, need.lowest + need.sides)
    context = {"die": die_name(need.sides, need.lowest), "why": need.why, "faces": faces}
    html = render_to_string("parts/keypad.html", {**context, "keypad": need.sides <= MOST_KEYS})
    return HttpResponse(html, status=NEED_DIE)


def _disk_is_full(error: Exception) -> bool:
    cause = error.__cause__
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(cause, "sqlite_errorname", "") == "SQLITE_FULL"
        or getattr(cause, "sqlstate", "") == "53100"
    )


class Problems(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *args: object) -> HttpResponse | None:
        # PostgreSQL cannot store or compare a NUL, and nobody means to type one.
        sent = (request.GET, request.POST)
        if "\0" in request.path or any(
            "\0" in text for data in sent for _name, texts in data.lists() for text in texts
        ):
            return problem(request, 422, _("That text holds a NUL character, which cannot be stored."))
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, NeedDie):
            return _ask_for_die(error)
        if isinstance(error, Refusal):
            return problem(request, 422, str(error), error.field)
        if _disk_is_full(error):
            return problem(
                request, 507, _("The server’s disk is full, so nothing was changed. Tell its owner.")
            )
        if isinstance(error, OperationalError):
            return problem(request, 503, _("The database is not answering. Try again in a moment."))
        return None
