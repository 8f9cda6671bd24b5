"""A browser's requests over one kept connection, with as little work on this side as can be."""

import asyncio
import gzip
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any
from urllib.parse import urlencode

import httptools

HOST = "127.0.0.1"
HEADERS = {
    "User-Agent": "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0",
    "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,*/*;q=0.8",
    "Accept-Encoding": "gzip, deflate",  # browsers offer Brotli only over HTTPS
    "Accept-Language": "en-GB,en;q=0.9",
    "Sec-Fetch-Site": "same-origin",
    "Connection": "keep-alive",
}
CSRF_TOKEN = "x" * 32
Fields = Sequence[tuple[str, str]]


@dataclass
class Reply:
    sent: float
    seconds: float = 0
    status: int = 0
    size: int = 0  # on the wire, with headers
    headers: dict[bytes, bytes] = field(default_factory=dict)
    body: bytes = b""

    @property
    def text(self) -> str:
        zipped = self.headers.get(b"content-encoding") == b"gzip"
        return (gzip.decompress(self.body) if zipped else self.body).decode()

    @property
    def landing(self) -> str:
        return (self.headers.get(b"hx-redirect") or self.headers.get(b"location", b"")).decode()

    def ok(self) -> Reply:
        if self.status != 200:
            raise RuntimeError(f"The server answered {self.status}: {self.text[:300]}")
        return self


class _Connection(asyncio.Protocol):
    transport: Any
    reply: Reply
    done: asyncio.Future[Reply] | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport, self.parser = transport, httptools.HttpResponseParser(self)

    def connection_lost(self, error: Exception | None) -> None:
        if self.done and not self.done.done():
            self.done.set_exception(ConnectionError("The server hung up."))

    def data_received(self, data: bytes) -> None:
        self.reply.size += len(data)
        self.parser.feed_data(data)

    def on_header(self, name: bytes, value: bytes) -> None:
        self.reply.headers[name.lower()] = value

    def on_body(self, body: bytes) -> None:
        self.reply.body += body

    def on_message_complete(self) -> None:
        self.reply.seconds = perf_counter() - self.reply.sent
        self.reply.status = self.parser.get_status_code()
        if self.done and not self.done.done():
            self.done.set_result(self.reply)


class Browser:
    def __init__(self, port: int, cookie: str) -> None:
        self.port, self.cookie = port, cookie
        self.origin = f"http://{HOST}:{port}"
        self._turn = asyncio.Lock()
        self._connection: _Connection | None = None

    def request(self, method: str, path: str, headers: Mapping[str, str] = {}, body: str = "") -> bytes:
        every = {"Host": f"{HOST}:{self.port}", **HEADERS, "Cookie": self.cookie, **headers}
        lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in every.items())]
        return "\r\n".join([*lines, "", body]).encode()

    async def send(self, request: bytes) -> Reply:
        async with self._turn:
            return await self._send(request)

    async def _send(self, request: bytes) -> Reply:
        loop = asyncio.get_running_loop()
        if not self._connection or self._connection.transport.is_closing():
            _transport, self._connection = await loop.create_connection(_Connection, HOST, self.port)
        connection = self._connection
        connection.done, connection.reply = loop.create_future(), Reply(perf_counter())
        connection.transport.write(request)
        return await connection.done

    async def get(self, path: str, *, htmx: bool = False) -> Reply:
        return await self.send(self.request("GET", path, {"HX-Request": "true"} if htmx else {}))

    async def post(self, path: str, fields: Fields = (), watching: str = "") -> Reply:
        """A tap, as the site's script sends it."""
        body = urlencode(fields)
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Content-Length": str(len(body)),
            "Origin": self.origin,
            "HX-Request": "true",
            "X-CSRFToken": CSRF_TOKEN,
            "Rushlight-Key": secrets.token_hex(12),
            "Rushlight-Live": watching,
        }
        return await self.send(self.request("POST", path, headers, body))

    def close(self) -> None:
        if self._connection and not self._turn.locked():
            self._connection.transport.close()
