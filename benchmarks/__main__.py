"""python -m benchmarks"""

import argparse
import asyncio
import gc
import os
import platform
import resource
import signal
from collections.abc import Sequence
from contextlib import ExitStack
from statistics import median

import django
import uvloop

from benchmarks import commands, pages, report, rolls, survey
from benchmarks.client import Browser
from benchmarks.servers import Seat, Site, new_site, yardstick
from benchmarks.tabs import Tab, open_table
from benchmarks.walking import Walk
from rules.registry import GAMES

MOST_SECONDS = 290
MOST_SURVEY_SECONDS = 1800
NEW = [f"new:{game}" for game in GAMES]
CROWD = f"crowd:{rolls.CAMPAIGNS}"
Seeded = dict[str, list[list[Seat]]]


async def play(site: Site, seeded: Seeded, stick: Browser) -> None:
    with site.serving() as server:
        idle = server.megabytes
        tables = [await open_table(server.port, seeded[order][0]) for order in NEW]
        report.heading("Memory")
        report.at_most("idle", idle, 90, " MB", f"{server.megabytes:.0f} MB once every game has been opened")
        await pages.weight(tables)
        against = "p50, against the yardstick's page"
        await pages.latency(f"Sheet and screen, {against}", tables, stick, 0.5, None)
        await pages.throughput(tables, stick)
        await pages.latency(f"First view after a roll, {against}", tables, stick, 1, Tab.roll)
        await pages.latency(
            f"First view after a change to the sheet, {against}", tables, stick, 1, Tab.earn_a_coin
        )
        quiet_p95 = await rolls.quiet(tables, stick)
        crowd = await rolls.seat_the_crowd(server, seeded[CROWD])
        gc.freeze()  # or this side's pauses would be timed
        await rolls.crowded(server, crowd, quiet_p95)


async def walk(
    site: Site, seeded: Seeded, stick: Browser, games: Sequence[str], *, until: float | None = None
) -> list[survey.Walks]:
    """`until` a time on the loop's clock, it walks briefly, and stops wherever it has got to."""
    os.environ.update(site.env, DJANGO_SETTINGS_MODULE="rushlight.settings")
    django.setup()  # for the names of routes
    gc.freeze()
    walks: dict[str, dict[str, Walk]] = {"new": {}, "large": {}}
    with site.serving() as server:
        await site.backed_up()
        for game in games:
            turn = asyncio.Lock()
            for size, found in walks.items():
                tabs = await open_table(server.port, seeded[f"{size}:{game}"][0])
                effort = {"views": 4, "taps": 3 if size == "new" else 0} if until else {}
                found[game] = Walk(tabs, stick, turn, **effort)
            try:
                async with asyncio.timeout_at(until):
                    await asyncio.gather(*(found[game].run() for found in walks.values()))
            except TimeoutError:
                report.heading("Time ran out, so the walk below is partial. --survey makes a whole one.")
    return list(walks.values())


async def two_processes(site: Site) -> None:
    seeded = site.seed(*NEW)
    with site.serving() as first, site.serving() as second:
        seats = [seat for (table,) in seeded.values() for seat in table[:2]]
        one = [(Browser(first.port, seat["cookie"]), seat["page"]) for seat in seats]
        two = [
            (Browser(each.port, seat["cookie"]), seat["page"]) for seat in seats for each in (first, second)
        ]
        await pages.rate(two, 1)
        rounds = [(await pages.rate(one, 0.7), await pages.rate(two, 0.7)) for _round in range(7)]
    alone, together = map(median, zip(*rounds, strict=True))
    detail = f"{together:.0f} against {alone:.0f}"
    report.at_least("sheets and screens a second, against one process", together / alone, 1.7, detail)


async def targets(postgresql: str, game: str) -> None:
    until = asyncio.get_running_loop().time() + MOST_SECONDS - 10
    with ExitStack() as stack:
        busy, old = stack.enter_context(new_site()), stack.enter_context(new_site())
        for_play, for_walk = await asyncio.gather(
            asyncio.to_thread(busy.seed, *NEW, CROWD),
            asyncio.to_thread(old.seed, f"new:{game}", f"large:{game}"),
        )
        stick = stack.enter_context(yardstick())
        await play(busy, for_play, stick)
        report.heading("Two processes on PostgreSQL")
        if postgresql:
            await two_processes(stack.enter_context(new_site(postgresql)))
        else:
            report.line("skipped, because DATABASE_URL is not set", "")
        new, large = await walk(old, for_walk, stick, [game], until=until)
        survey.tell(new, large, listed=5)


async def full_survey(postgresql: str, games: Sequence[str], listed: int) -> None:
    with new_site(postgresql) as site, yardstick() as stick:
        seeded = site.seed(*(f"{size}:{game}" for game in games for size in ("new", "large")))
        report.heading(f"Surveying {', '.join(games)} on {'PostgreSQL' if postgresql else 'SQLite'}")
        new, large = await walk(site, seeded, stick, games)
        survey.tell(new, large, listed)
        survey.tell_the_rest(new, large, listed)
        commands.quick(site)
    commands.files(postgresql, games[0])


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks", description="Time Rushlight against its targets."
    )
    parser.add_argument("--survey", action="store_true", help="time every page, action and command instead")
    parser.add_argument(
        "--game", action="append", choices=GAMES, help="the game to walk; a survey takes several"
    )
    parser.add_argument("--list", type=int, default=15, metavar="N", help="lines in each of a survey's lists")
    args, postgresql = parser.parse_args(), os.environ.get("DATABASE_URL", "")
    games = args.game or list(GAMES)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped too
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10240)), hard))
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}", flush=True)
    work = full_survey(postgresql, games, args.list) if args.survey else targets(postgresql, games[0])
    try:
        uvloop.run(asyncio.wait_for(work, MOST_SURVEY_SECONDS if args.survey else MOST_SECONDS))
    except TimeoutError:
        raise SystemExit("Stopped: the time ran out, or a roll never reached a socket.") from None


if __name__ == "__main__":
    main()
