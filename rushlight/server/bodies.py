"""Reads a request's body on the event loop, so that a slow upload holds no thread."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import IO

from django.conf import settings
from django.utils.translation import gettext as _

from campaigns.hosting.asgi import Receive

MEGABYTE = 1024 * 1024
PATIENCE = 60  # Seconds without a byte.


class Unread(Exception):
    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


async def read_body(
    receive: Receive, body: IO[bytes], declared: int, upload_limit: Callable[[], Awaitable[int]]
) -> int:
    """Fill `body` and return its size. `upload_limit` is asked only about one larger than any form."""
    limit, asked, size, more = settings.DATA_UPLOAD_MAX_MEMORY_SIZE, False, 0, True
    while True:
        if max(declared, size) > limit and not asked:
            limit, asked = max(limit, await upload_limit()), True
        if max(declared, size) > limit:
            reason = _("That is too large to send here: the limit is %(limit)s MB. Nothing was changed.")
            # An upload's limit has a margin for the rest of its form, which is not the user's to spend.
            megabytes = (
                limit / MEGABYTE if limit == settings.DATA_UPLOAD_MAX_MEMORY_SIZE else limit // MEGABYTE
            )
            raise Unread(413, reason % {"limit": f"{megabytes:g}"})
        if not more:
            body.seek(0)
            return size
        try:
            async with asyncio.timeout(PATIENCE):
                message = await receive()
        except TimeoutError:
            raise Unread(408, _("The upload stalled. Nothing was changed, so try again.")) from None
        if message["type"] == "http.disconnect":
            raise Unread(400, _("The upload was cut short."))
        try:
            size += body.write(message.get("body", b""))
        except OSError:
            raise Unread(507, _("The server has no room for this upload. Nothing was changed.")) from None
        more = message.get("more_body", False)
