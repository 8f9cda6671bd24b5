"""A member with their page open: it has a socket, and it taps what the page offers."""

import asyncio
import json
import re
from contextlib import suppress
from dataclasses import replace
from time import perf_counter
from typing import Any
from urllib.parse import urlencode

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from benchmarks.client import HOST, Browser, Reply
from benchmarks.markup import Control, Page
from benchmarks.servers import Seat


class Tab:
    def __init__(self, port: int, seat: Seat) -> None:
        self.browser = Browser(port, seat["cookie"])
        self.path, self.base, self.game = seat["page"], seat["base"], seat["game"]
        self.heard: list[int] = []  # the numbers of new log entries, as they came
        self.heard_at: dict[int, float] = {}
        self.answered: list[float] = []  # seconds until each roll's reply
        self._news = asyncio.Event()
        self._socket: ClientConnection | None = None

    async def load(self) -> Tab:
        page = Page((await self.browser.get(self.path)).ok().text)
        self.version, self.live = int(page.body["data-version"]), page.body["data-live"]
        self.regions, self._roll = page.regions, [control for control in page.controls if control.rolls][:1]
        return self

    def like(self, other: Tab) -> Tab:
        """As if it had loaded its own sheet when another player at its table loaded theirs."""
        theirs, ours = (tab.path.split("/")[-2] for tab in (other, self))
        self.version, self.live = other.version, other.live
        self.regions = [id.replace(theirs, ours) for id in other.regions]
        self._roll = [replace(roll, address=roll.address.replace(theirs, ours)) for roll in other._roll]
        return self

    async def view(self) -> Reply:
        return (await self.browser.get(self.path)).ok()

    async def catch_up(self) -> None:
        """As its socket would have kept it, so that a tap's reply holds that tap's changes alone."""
        log = (await self.browser.get(f"{self.base}log/")).ok().text
        self.version = int(re.findall(r'<body[^>]* data-version="(\d+)"', log)[0])

    @property
    def watching(self) -> str:
        return urlencode([("since", self.version), *(("region", id) for id in self.regions)])

    async def tap(self, control: Control) -> Reply:
        reply = await self.browser.post(control.address, control.fields, self.watching)
        if (
            not self._socket
            and reply.status == 200
            and reply.headers.get(b"content-type") == b"application/json"
        ):
            self._take(json.loads(reply.text), perf_counter())
        return reply

    async def roll(self) -> tuple[Reply, int]:
        """The sheet's first roll, and its number in the log."""
        reply = (await self.tap(self._roll[0])).ok()
        self.answered.append(reply.seconds)
        return reply, max(entry["number"] for entry in json.loads(reply.text)["entries"])

    async def earn_a_coin(self) -> None:
        """It changes the sheet in every game."""
        (await self.tap(Control("POST", f"{self.path}do/coins/", [("gain", "1")]))).ok()

    async def listen(self) -> None:
        self._socket = await connect(
            f"ws://{HOST}:{self.browser.port}{self.live}?{self.watching}",
            additional_headers={"Cookie": self.browser.cookie, "Origin": self.browser.origin},
            proxy=None,
            ping_interval=None,
            open_timeout=60,
            max_size=None,
        )
        self._reading = asyncio.create_task(self._read(self._socket))

    async def _read(self, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            async for text in socket:
                self._take(now=perf_counter(), update=json.loads(text))

    def _take(self, update: dict[str, Any], now: float) -> None:
        self.version = max(self.version, update.get("version", 0))
        for entry in update.get("entries", ()):
            if entry["number"] not in self.heard_at:
                self.heard.append(entry["number"])
                self.heard_at[entry["number"]] = now
        self._news.set()

    async def hears(self, number: int) -> float:
        async with asyncio.timeout(20):
            while number not in self.heard_at:
                self._news.clear()
                await self._news.wait()
        return self.heard_at[number]

    def hang_up(self) -> None:
        """As a lost network does, with no goodbye."""
        if self._socket:
            self._socket.transport.abort()
            self._reading.cancel()
        self._socket = None


async def open_table(port: int, seats: list[Seat]) -> list[Tab]:
    return [await Tab(port, seat).load() for seat in seats]
