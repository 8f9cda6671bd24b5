"""Sends thousands of requests quickly, and takes back whatever each one did."""

import sys
import zipfile
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from traceback import format_exception
from urllib.parse import urlencode

from django.apps import apps
from django.conf import settings
from django.core.signals import got_request_exception
from django.db import connection, transaction
from django.test import RequestFactory
from django.test.client import ClientHandler

from campaigns.live.delivery import deliver
from campaigns.live.updates import MOST_REGIONS
from rules.web import tally


@cache
def _site():
    return ClientHandler(enforce_csrf_checks=False)


class _Sender(RequestFactory):
    def request(self, **given):
        return _site()(self._base_environ(**given))


def all_rows():
    """All but the count of wrong passwords, which a refusal is meant to raise."""
    models = (model for model in apps.get_models() if model._meta.app_label != "axes")
    return {model: list(model._base_manager.order_by("pk").values_list()) for model in models}


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def send(member, method, path, data=None, *, then=None, **environ):
    """As htmx would, or with no member as a stranger. `data` may be the body itself.

    The response gains `said` (headers and body, unzipped), `crash` (a traceback), and `changed`, which is
    worked out for reads and refusals. `then` is called before the request is taken back.
    """
    writes, crashes = [], []

    def watch(execute, sql, *rest):
        writes.append(sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")))
        return execute(sql, *rest)

    def crashed(**_signal):
        crashes.append("".join(format_exception(sys.exception(), limit=-4)))

    cookie = f"{settings.SESSION_COOKIE_NAME}={member.device}" if member else ""
    sender = _Sender(**{"HTTP_COOKIE": cookie, "HTTP_HX_REQUEST": "true", **environ})
    tally.totals.clear()
    got_request_exception.connect(crashed)
    with taken_back():
        with connection.execute_wrapper(watch):
            response = _dispatch(sender, method, path, data or {})
        response.said = _said(response)
        after = any(writes) and (method != "POST" or response.status_code >= 400) and all_rows()
        response.then = then and then()
    response.changed = bool(after) and after != all_rows()
    response.crash = "".join(crashes) or (response.status_code >= 500 and response.said)
    return response


def _dispatch(sender, method, path, data):
    if method == "POST" and isinstance(data, dict) and any(hasattr(each, "read") for each in data.values()):
        return sender.post(path, data)
    encoded = data if isinstance(data, str) else urlencode(data, doseq=True, errors="surrogatepass")
    if method == "GET":
        return sender.generic(method, path, **({"QUERY_STRING": encoded} if encoded else {}))
    return sender.generic(method, path, encoded, "application/x-www-form-urlencoded")


def _said(response):
    response.body = body = response.getvalue()
    if body.startswith(b"PK"):
        with zipfile.ZipFile(BytesIO(body)) as archive:
            body = b"\n".join(name.encode() + b"\n" + archive.read(name) for name in archive.namelist())
    return f"{response.serialize_headers().decode('latin-1')}\n\n{body.decode(errors='replace')}"


def frames(member, path, regions):
    """What the hub would push to a socket that opened with this address. None if it is not let in."""
    pushed = []
    for start in range(0, len(regions) or 1, MOST_REGIONS):
        query = {"since": 1, "region": regions[start : start + MOST_REGIONS]}
        listener = getattr(send(member, "GET", path, query), "listener", None)
        if not listener:
            return None
        deliver(listener.campaign_id, [listener], pushed.extend)
    return [message for _listener, message in pushed]
