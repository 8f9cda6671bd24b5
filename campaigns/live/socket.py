"""The receive-only WebSocket. Inside Django's middleware, each one would hold a thread."""

import asyncio
from contextlib import suppress
from functools import cache
from io import BytesIO

from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import close_old_connections

from campaigns.hosting.asgi import Receive, Scope, Send
from campaigns.live.hub import hub
from campaigns.live.listener import RIGHTS_CHANGED, Listener
from campaigns.live.views import Admitted

GONE = 1001
TRY_LATER = 1013


@cache
def _site() -> BaseHandler:
    handler = BaseHandler()
    handler.load_middleware()
    return handler


def _admit(scope: Scope) -> Listener | int:
    """Put the handshake to the site as an ordinary request. Gives a listener, or a code to close with."""
    if not scope["path"].endswith("/live/"):
        return RIGHTS_CHANGED
    close_old_connections()
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    # A content type could name a codec for the query.
    headers = [header for header in scope["headers"] if header[0] != b"content-type"]
    handshake = {**scope, "method": "GET", "scheme": scheme, "headers": headers}
    response = _site().get_response(ASGIRequest(handshake, BytesIO()))
    if isinstance(response, Admitted):
        return response.listener
    return TRY_LATER if response.status_code >= 500 else RIGHTS_CHANGED


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    listener = await hub.at_the_door(_admit, scope)
    with suppress(OSError):  # the browser may be gone at any point
        # Even a refusal is accepted first, since a browser cannot tell a failed handshake from a dead server.
        await send({"type": "websocket.accept"})
        code = await _serve(listener, receive, send) if isinstance(listener, Listener) else listener
        if code != GONE:
            async with asyncio.timeout(1):
                await send({"type": "websocket.close", "code": code})


async def _serve(listener: Listener, receive: Receive, send: Send) -> int:
    """Gives the code to close with."""
    code: int | None = None

    def close(why: int) -> None:
        nonlocal code
        if code is None:
            code = why
            staying.reschedule(0)

    async def write(text: str) -> None:
        if code is None:
            await send({"type": "websocket.send", "text": text})

    listener.write, listener.close = write, close
    with suppress(TimeoutError):
        async with asyncio.timeout(None) as staying:
            hub.join(listener)
            try:
                while (await receive())["type"] != "websocket.disconnect":
                    pass
            finally:
                code = code or GONE
                hub.leave(listener)
                if listener.sending:
                    listener.sending.cancel()
                    listener.sending = None  # or its traceback would keep the socket alive
    return code or GONE
