"""Follows every link and presses every button in a campaign, timing each kind of request."""

import asyncio
import json
import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlencode, urlsplit

from django.urls import Resolver404, get_resolver, resolve

from benchmarks.client import Browser, Reply
from benchmarks.markup import Control, Page
from benchmarks.tabs import Tab

TRIES = 12
# These would end the walk, or open the server to the network. Files are timed as commands.
LEFT_ALONE = re.compile(
    "sign_out|leave$|remove_seat|set_role|archive|hand_over_campaign|delete_(campaign|account|person)"
    "|change_password|.*phones|export_|download_backup|live$|undo$|empty_bin|erase_thing"
)
# The targets allow these longer.
FORECASTS = re.compile("forecast")
CHANGING = ("table/", "", "stash/", "bin/", "workshop/")  # pages that taps put new controls on
# What is reached by typing or by script, and so has no control.
UNLINKED = ("search/?q=lantern", "journal/complete/?q=la", "dice/read/?expression=4d6kh3", "arrive/")


class Kind(NamedTuple):
    method: str
    route: str
    detail: str  # a game's action, the names in a query, or who is looking

    def __str__(self) -> str:
        return " ".join(self).strip()


def every_route(patterns: Iterable[Any] | None = None) -> Iterator[str]:
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        yield from (
            every_route(pattern.url_patterns) if hasattr(pattern, "url_patterns") else [str(pattern.name)]
        )


@dataclass
class Walk:
    tabs: Sequence[Tab]  # the narrator's first
    stick: Browser
    turn: asyncio.Lock  # shared by walks that are compared, so that both meet the same noise
    views: int = 7
    taps: int = 5
    samples: defaultdict[Kind, list[float]] = field(default_factory=lambda: defaultdict(list))
    sticks: list[float] = field(default_factory=list)
    faults: set[Kind] = field(default_factory=set)
    offered: dict[Kind, list[tuple[Tab, Control]]] = field(default_factory=dict)

    @property
    def times(self) -> dict[Kind, float]:
        """The first of several is left out, since it may compile a template or import a library."""
        return {kind: median(each[1:] or each) for kind, each in self.samples.items() if each}

    async def run(self) -> Walk:
        found = []
        for tab in (self.tabs[1], self.tabs[0]):
            starts = [tab.path, *(tab.base + path for path in UNLINKED)]
            found += self._note(tab, [Control("GET", path, htmx=False) for path in starts])
        await self._visit(found)
        return self

    def _kind(self, tab: Tab, control: Control) -> Kind | None:
        address = urlsplit(control.address)
        try:
            match = resolve(address.path)
        except Resolver404:
            return None
        if address.netloc or "~" in address.path or LEFT_ALONE.match(match.url_name or ""):
            return None
        detail = [match.kwargs.get("name", "")]
        if control.method == "GET" and not control.htmx:
            detail += [f"?{name}" for name in sorted(parse_qs(address.query))[:1]]
            detail += ["(player)"] if "campaign" in match.kwargs and tab is not self.tabs[0] else []
        return Kind(control.method, match.url_name or "", " ".join(filter(None, detail)))

    def _note(self, tab: Tab, controls: Iterable[Control]) -> list[Kind]:
        """Gives the kinds that are new."""
        new = []
        for control in controls:
            if kind := self._kind(tab, control):
                new += [kind] if kind not in self.offered else []
                offers = self.offered.setdefault(kind, [])
                if len(offers) < TRIES and all(control != other for _tab, other in offers):
                    offers.append((tab, control))
        return new

    def _note_reply(self, tab: Tab, reply: Reply) -> list[Kind]:
        content = reply.headers.get(b"content-type", b"")
        if reply.landing:
            return self._note(tab, [Control("GET", reply.landing, htmx=False)])
        if content == b"application/json" and isinstance(update := json.loads(reply.text), dict):
            parts = [
                *update.get("regions", {}).values(),
                *(each["html"] for each in update.get("entries", ())),
            ]
            return self._note(tab, Page("".join(parts)).controls)
        return self._note(tab, Page(reply.text).controls) if content.startswith(b"text/html") else []

    async def _visit(self, kinds: list[Kind]) -> None:
        """Pages come first, and what removes something comes last."""
        waiting, taps = deque(kinds), []
        while waiting:
            kind = waiting.popleft()
            if kind.method == "GET":
                async with self.turn:
                    waiting += await self._view(kind)
            else:
                taps.append(kind)
        for kind in sorted(
            taps, key=lambda kind: bool(re.search("bin|drop|erase|end_|cancel|close", str(kind)))
        ):
            await self._tap(kind)

    async def _record(self, kind: Kind, reply: Reply) -> bool:
        if reply.status >= 500:
            self.faults.add(kind)
        if reply.status < 400:
            self.samples[kind].append(reply.seconds)
            if len(self.samples[kind]) == 1:
                self.sticks.append((await self.stick.get("/page/")).ok().seconds)
        return reply.status < 400

    async def _view(self, kind: Kind) -> list[Kind]:
        """Each view follows a roll, so none is answered with a whole page from the cache."""
        roll = Control("POST", f"{self.tabs[0].base}dice/roll/", [("expression", "d6")])
        for tab, control in self.offered[kind]:
            query = urlencode(control.fields)
            address = control.address + ("&" if "?" in control.address else "?") * bool(query) + query
            for _view in range(self.views):
                (await tab.tap(roll)).ok()
                if not await self._record(kind, reply := await tab.browser.get(address, htmx=control.htmx)):
                    break
            else:
                return self._note_reply(tab, reply)
        return []

    async def _tap(self, kind: Kind) -> None:
        """Each tap is undone if it can be, so that the next finds things as they were."""
        for tab, offered in self.offered[kind]:
            for control in (offered, offered.filled_in()):
                while len(self.samples[kind]) < self.taps:
                    async with self.turn:
                        before = max(await self._undoable(), default=0)
                        await tab.catch_up()
                        if not await self._record(kind, reply := await tab.tap(control)):
                            break
                        first = len(self.samples[kind]) == 1
                        found = self._note_reply(tab, reply) + await self._look_about() if first else []
                    await self._visit(found)
                    async with self.turn:
                        await self._undo_after(before)

    async def _look_about(self) -> list[Kind]:
        """A tap may put new controls on anyone's page."""
        narrator, player = self.tabs[:2]
        pages = [(player, player.path), *((narrator, narrator.base + path) for path in CHANGING)]
        return [kind for tab, path in pages for kind in self._note_reply(tab, await tab.browser.get(path))]

    async def _undoable(self) -> list[int]:
        log = await self.tabs[0].browser.get(f"{self.tabs[0].base}log/")
        return [int(number) for number in re.findall(r"/log/(\d+)/undo/", log.ok().text)]

    async def _undo_after(self, before: int) -> None:
        narrator = self.tabs[0]
        for number in await self._undoable():
            if number > before:
                await narrator.catch_up()
                undone = await narrator.tap(Control("POST", f"{narrator.base}log/{number}/undo/"))
                await self._record(Kind("POST", "undo", ""), undone)
