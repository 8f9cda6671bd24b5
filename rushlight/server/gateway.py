"""Runs Django's WSGI handler under uvicorn. Only the view runs on a thread: the loop does the waiting."""

import asyncio
import re
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from io import BytesIO
from typing import IO, Any, NamedTuple
from urllib.parse import unquote_to_bytes

from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.db import close_old_connections

from campaigns.hosting.asgi import Receive, Scope, Send
from campaigns.hosting.uploads import upload_limit
from rules.web.problems import problem
from rushlight.server.bodies import Unread, read_body
from rushlight.server.spool import CHUNK, Spool, scratch_file
from rushlight.server.workers import Workers

Environ = dict[str, Any]

# Django would decode the request with any codec that they name. Some fail, and some give unstorable text.
_OTHER_PARAMETERS = re.compile(r";(?!\s*boundary=)[^;]*", re.IGNORECASE)


class Reply(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes = b""
    file: IO[bytes] | None = None  # What follows `body`, for a large file.
    spool: Spool | None = None  # Or for a generator.


class File(NamedTuple):
    """WSGI's file wrapper: Django hands over the file of a FileResponse in one of these."""

    file: IO[bytes]
    block_size: int


class Gateway:
    def __init__(self, workers: Workers) -> None:
        self.handler = WSGIHandler()
        self.workers = workers

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        environ = environ_of(scope)
        declared = int(environ.get("CONTENT_LENGTH", 0))
        if not declared and "HTTP_TRANSFER_ENCODING" not in environ:
            await self._answer(environ, receive, send)
            return
        with scratch_file() as body:
            limit = partial(self.workers.run, partial(_upload_limit, environ))
            try:
                size = await read_body(receive, body, declared, limit)
            except Unread as unread:
                await _send_whole(await self.workers.run(partial(_refusal, environ, unread)), send)
                return
            await self._answer(environ | {"wsgi.input": body, "CONTENT_LENGTH": str(size)}, receive, send)

    async def _answer(self, environ: Environ, receive: Receive, send: Send) -> None:
        begun: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        done = self.workers.run(partial(self._call_django, environ, begun))
        # A generator's reply begins before its thread is done. Every other reply begins when it is.
        done.add_done_callback(partial(_pass_on, begun))
        reply = await begun
        if reply.file:
            try:
                await _send_stream(
                    reply, partial(self.workers.run, partial(reply.file.read, CHUNK)), receive, send
                )
            finally:
                await self.workers.run(reply.file.close)
        elif reply.spool:
            try:
                await _send_stream(reply, partial(_read_spool, reply.spool, done), receive, send)
            finally:
                reply.spool.close()
                await done
        else:
            await _send_whole(reply, send)

    def _call_django(self, environ: Environ, begun: asyncio.Future[Reply]) -> Reply:
        started: list[Any] = []
        response: Any = self.handler(environ, lambda *head: started.extend(head))  # type: ignore[arg-type]
        status = int(started[0][:3])
        headers = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in started[1]]
        if isinstance(response, File):
            first = response.file.read(CHUNK)
            if len(first) == CHUNK:
                return Reply(status, headers, first, file=response.file)
            first += response.file.read()
            response.file.close()
            return Reply(status, headers, first)
        try:
            if not response.streaming:
                return Reply(status, headers, response.content)
            spool = Spool(begun.get_loop())
            reply = Reply(status, headers, spool=spool)
            begun.get_loop().call_soon_threadsafe(begun.set_result, reply)
            spool.fill(response)
            return reply
        finally:
            response.close()


def environ_of(scope: Scope) -> Environ:
    host, port = scope["server"]
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
        "wsgi.file_wrapper": File,
    }
    for name, raw in scope["headers"]:
        if b"_" in name:  # It could pose as the header with dashes, which a proxy would have replaced.
            continue
        key, value = name.decode("latin-1").upper().replace("-", "_"), raw.decode("latin-1")
        if key not in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            key = f"HTTP_{key}"
        if key in environ:
            value = f"{environ[key]}{'; ' if key == 'HTTP_COOKIE' else ','}{value}"
        environ[key] = value
    if "CONTENT_TYPE" in environ:
        environ["CONTENT_TYPE"] = _OTHER_PARAMETERS.sub("", environ["CONTENT_TYPE"])
    return environ


def _upload_limit(environ: Environ) -> int:
    close_old_connections()
    return upload_limit(WSGIRequest(dict(environ)))


def _pass_on(begun: asyncio.Future[Reply], done: asyncio.Future[Reply]) -> None:
    if begun.done():
        return
    if error := done.exception():
        begun.set_exception(error)
    else:
        begun.set_result(done.result())


def _refusal(environ: Environ, unread: Unread) -> Reply:
    response = problem(WSGIRequest(environ), unread.status, str(unread))
    return Reply(unread.status, [(b"content-type", response["Content-Type"].encode())], response.content)


async def _read_spool(spool: Spool, done: Awaitable[Reply]) -> bytes:
    chunk = await spool.read()
    if not chunk:
        await done  # If the generator failed this raises, so half a download never looks whole.
    return chunk


async def _send_whole(reply: Reply, send: Send) -> None:
    await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
    await send({"type": "http.response.body", "body": reply.body})


async def _send_stream(
    reply: Reply, read: Callable[[], Awaitable[bytes]], receive: Receive, send: Send
) -> None:
    async def watch() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    gone = asyncio.create_task(watch())
    try:
        await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
        chunk = reply.body or await read()
        while chunk and not gone.done():
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await asyncio.sleep(0)  # Neither call need yield, and other requests must have their turn.
            chunk = await read()
        await send({"type": "http.response.body"})
    finally:
        gone.cancel()
