"""From a tap to another member's socket: at a quiet table, and in a crowd."""

import asyncio
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from statistics import median
from time import perf_counter

from benchmarks import report
from benchmarks.client import Browser
from benchmarks.pages import Tables
from benchmarks.servers import Seat, Server
from benchmarks.tabs import Tab, open_table

SOCKETS = 2000
CAMPAIGNS = 300
ROLLS_A_SECOND = 50
ROUNDS = 40


async def _relay(table: Sequence[Tab]) -> tuple[float, int]:
    """Seconds until the last of the others has a player's roll, and its number."""
    roller = random.choice(table[1:])
    reply, number = await roller.roll()
    heard = [await tab.hears(number) for tab in table if tab is not roller]
    return max(heard) - reply.sent, number


async def quiet(tables: Tables, stick: Browser) -> float:
    """Gives the p95 over all games."""
    report.heading("Roll sent, stored and on the six other sockets, p50, against the yardstick's write")
    every = []
    for table in tables:
        for tab in table:
            await tab.listen()
        times, sticks = [], []
        for _round in range(ROUNDS):
            times.append((await _relay(table))[0])
            await asyncio.sleep(0.01)  # the sheets that follow the dice must not slow the yardstick
            sticks.append((await stick.get("/write/")).ok().seconds)
        report.compare(table[0].game, median(times), median(sticks), 1.5)
        every += times
        for tab in table:
            tab.hang_up()
    return report.quantile(every, 0.95)


async def seat_the_crowd(server: Server, seeded: Sequence[list[Seat]]) -> Tables:
    """At some tables a player is away, to make a round number.

    Only the narrator and one player load a page, to save a minute. The other sheets start uncached.
    """
    full, turns = SOCKETS - 6 * CAMPAIGNS, asyncio.Semaphore(2)

    async def sit(number: int) -> list[Tab]:
        async with turns:
            table = await open_table(server.port, seeded[number][:2])
        for tab in table:
            tab.browser.close()
        others = seeded[number][2 : 7 if number < full else 6]
        return table + [Tab(server.port, seat).like(table[1]) for seat in others]

    return await asyncio.gather(*map(sit, range(CAMPAIGNS)))


class Crowd:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.tabs = [tab for table in tables for tab in table]
        self.rolled: defaultdict[Tab, list[int]] = defaultdict(list)  # by the table's narrator
        self._turns: Iterator[Sequence[Tab]] = cycle(tables)

    async def _roll(self, table: Sequence[Tab]) -> float:
        seconds, number = await _relay(table)
        self.rolled[table[0]].append(number)
        for tab in table:
            tab.browser.close()  # so that the sockets are all that is held open
        return seconds

    async def play(self, count: int, gap: Callable[[], float]) -> list[float]:
        """Rolls are sent on time, whether or not earlier ones have been answered."""
        rolls, due = [], perf_counter()
        for table in islice(self._turns, count):
            due += gap()
            await asyncio.sleep(due - perf_counter())
            rolls.append(asyncio.create_task(self._roll(table)))
        return await asyncio.gather(*rolls)

    async def connect(self) -> float:
        started, connecting = perf_counter(), []
        for tab in self.tabs:
            connecting.append(asyncio.create_task(tab.listen()))
            await asyncio.sleep(0)
        await asyncio.gather(*connecting)
        return perf_counter() - started

    async def astray(self) -> int:
        """The sockets that did not get exactly their table's rolls, in order."""
        await asyncio.sleep(0.5)
        return sum(tab.heard != sorted(self.rolled[table[0]]) for table in self.tables for tab in table)


def _evenly() -> float:
    return 1 / ROLLS_A_SECOND


def _at_random() -> float:
    return random.expovariate(ROLLS_A_SECOND)


async def crowded(server: Server, tables: Tables, quiet_p95: float) -> None:
    report.heading(f"{SOCKETS:,} sockets in {CAMPAIGNS} campaigns, at {ROLLS_A_SECOND} rolls a second")
    crowd = Crowd(tables)
    await crowd.connect()
    await crowd.play(CAMPAIGNS, _evenly)  # no table's first roll is timed
    for label, gap in (("evenly spaced", _evenly), ("at random moments", _at_random)):
        times = await crowd.play(400, gap)
        report.compare(
            f"p95 against a quiet table's, rolls {label}", report.quantile(times, 0.95), quiet_p95, 2
        )
    # It tells a full processor from a cost of the sockets themselves.
    slower = report.quantile(await crowd.play(150, lambda: 2 * _evenly()), 0.95)
    report.line(
        "the same at half the rate, evenly spaced", f"{slower / quiet_p95:.2f}×", detail=report.ms(slower)
    )
    report.at_most("memory", server.megabytes, 160, " MB")
    for tab in crowd.tabs:
        tab.hang_up()
        tab.answered.clear()
    back, _times = await asyncio.gather(crowd.connect(), crowd.play(250, _evenly))
    answered = [seconds for tab in crowd.tabs for seconds in tab.answered]
    report.line("all drop at once, and are back after", f"{back:.1f} s")
    detail = f"p50 {report.ms(median(answered))}"
    report.line("the slowest reply to a roll meanwhile", report.ms(max(answered)), detail=detail)
    report.line("memory after that", f"{server.megabytes:.0f} MB")
    report.at_most("sockets that lost a roll, or had one out of order", await crowd.astray(), 0, "")
    for tab in crowd.tabs:
        tab.hang_up()
