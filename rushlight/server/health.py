"""GET /healthz. It is middleware so that a proxy may ask by any host name, and over plain HTTP."""

from collections.abc import Callable

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]


def healthz(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info != "/healthz":
            return get_response(request)
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1")
        except Error:
            return _reply("The database cannot be reached.\n", 503)
        return _reply("ok\n", 200)

    return middleware


def _reply(text: str, status: int) -> HttpResponse:
    headers = {"Cache-Control": "no-store", "Content-Length": len(text)}
    return HttpResponse(text, content_type="text/plain", status=status, headers=headers)
