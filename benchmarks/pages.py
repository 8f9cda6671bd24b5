"""The sheet and the narrator's screen, in every game."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from statistics import median
from time import perf_counter
from urllib.parse import urljoin

from benchmarks import report
from benchmarks.client import Browser, Reply
from benchmarks.markup import Page
from benchmarks.tabs import Tab

CONNECTIONS = 16
ROUNDS = 24
BURST_SECONDS = 0.3
Tables = Sequence[Sequence[Tab]]  # the narrator's tab comes first


async def latency(
    title: str,
    tables: Tables,
    stick: Browser,
    target: float,
    before: Callable[[Tab], Awaitable[object]] | None,
) -> None:
    """No socket is open, so no push has rendered anything ahead of the view."""
    report.heading(title)
    for narrator, *players in tables:
        times = defaultdict(list)
        for turn in range(ROUNDS + len(players)):
            player = players[turn % len(players)]
            times["stick"].append((await stick.get("/page/")).ok().seconds)
            for name, tab in (("sheet", player), ("screen", narrator)):
                if before:
                    await before(player)
                times[name].append((await tab.view()).seconds)
        for name in ("sheet", "screen"):
            report.compare(f"{narrator.game} {name}", median(times[name]), median(times["stick"]), target)


async def rate(visits: Sequence[tuple[Browser, str]], seconds: float = BURST_SECONDS) -> float:
    """Requests a second over 16 connections, which share out the visits."""

    async def visit(original: Browser, path: str) -> int:
        browser, count = Browser(original.port, original.cookie), 0
        request = browser.request("GET", path)
        while perf_counter() < started + seconds:
            (await browser.send(request)).ok()
            count += 1
        browser.close()
        return count

    started = perf_counter()
    counts = await asyncio.gather(*(visit(*visits[each % len(visits)]) for each in range(CONNECTIONS)))
    return sum(counts) / (perf_counter() - started)


async def throughput(tables: Tables, stick: Browser) -> None:
    report.heading("Sheet and screen at 16 connections, requests a second, against the yardstick's page")
    for narrator, *players in tables:
        visits = {
            "stick": [(stick, "/page/")],
            "sheet": [(tab.browser, tab.path) for tab in players],
            "screen": [(narrator.browser, narrator.path)],
        }
        rounds = [{name: await rate(each) for name, each in visits.items()} for _round in range(3)]
        rates = {name: median(each[name] for each in rounds) for name in visits}
        for name in ("sheet", "screen"):
            detail = f"{rates[name]:.0f} against {rates['stick']:.0f}"
            report.at_least(f"{narrator.game} {name}", rates[name] / rates["stick"], 2.4, detail)


async def _cold(tab: Tab) -> list[Reply]:
    fetched = {tab.path: await tab.view()}
    wanted = Page(fetched[tab.path].text).assets
    for path in wanted:
        if path not in fetched:
            fetched[path] = (await tab.browser.get(path)).ok()
            if path.endswith(".css"):
                addresses = re.findall(r"""url\(["']?(?!data:)([^"')#]+)""", fetched[path].text)
                wanted += [urljoin(path, address) for address in addresses]
    return list(fetched.values())


async def weight(tables: Tables) -> None:
    report.heading("Cold sheet with styles, scripts, icons and fonts: the heaviest game")
    loads = [await _cold(table[1]) for table in tables]
    size = max(sum(reply.size for reply in load) for load in loads)
    report.at_most("transferred, with headers", size / 1000, 80, " KB")
    report.at_most("requests, with the manifest and not the socket", max(map(len, loads)), 8, "")
