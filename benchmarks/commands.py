"""The commands, the two Python entry points, and files in and out at two sizes."""

import subprocess
import sys
from contextlib import ExitStack
from statistics import median
from timeit import repeat

import rules
from benchmarks import report
from benchmarks.servers import ROOT, Site, new_site
from rules.npcs import ladder_of
from rules.registry import GAMES

USUAL = (5000, 50, 250)  # events, NPCs and pages
ROLLS: dict[tuple[str, str], dict[str, object]] = {
    ("aoad", "ability"): {"die": 8, "advantage": True},
    ("add", "attack"): {"attacker": {"stat": 6}, "defender": {"stat": 4}},
    ("aasb", "save"): {"ability": 12, "fatigue": 1},
    ("trilemma", "fate"): {},
    ("adventure", "check"): {"attribute": 4, "opposition": 3},
    ("dice", "notation"): {"expression": "4d6kh3"},
}
# A child's peak memory starts from its parent's, so a small process stands between.
METER = """
import os, subprocess, sys, time
started = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_pid, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - started, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024))
sys.exit(bool(status))
"""


def _run(site: Site, *words: object) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    command = [sys.executable, "-c", METER, sys.executable, "-m", "rushlight", *map(str, words)]
    done = subprocess.run(command, cwd=ROOT, env=site.env, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"rushlight {words[0]} failed: {done.stderr}")
    seconds, megabytes = map(float, done.stdout.split())
    return seconds, megabytes


def quick(site: Site) -> None:
    report.heading("Commands, from start to exit")
    table = site.folder / "omens.md"
    table.write_text("\n".join(f"{number}. Omen {number}" for number in range(1, 101)))
    orders: list[tuple[object, ...]] = [("roll", "4d6kh3"), ("odds", "20d6kh10"), ("table", table)]
    orders += [("npc", game, ladder.rungs[1].key) for game in GAMES if (ladder := ladder_of(game))]
    for order in orders:
        seconds = median(_run(site, *order)[0] for _time in range(3))
        report.line(" ".join(word for word in order if isinstance(word, str)), report.ms(seconds))
    report.heading("Python, each call")
    for (system, roll), params in ROLLS.items():
        for call in (rules.resolve, rules.odds):
            first, *later = repeat(lambda: call(system, roll, params), number=1, repeat=50)  # noqa: B023
            detail = f"{report.ms(first)} the first time"
            report.line(f"{call.__name__} {system} {roll}", report.ms(median(later)), detail=detail)


def _files(postgresql: str, game: str, size: list[int]) -> dict[str, tuple[float, float]]:
    with ExitStack() as stack:
        site, empty = (stack.enter_context(new_site(postgresql)) for _site in range(2))
        ((table,),) = site.seed(":".join(map(str, ("grown", game, *size)))).values()
        export, backup = site.folder / "export.zip", site.folder / "backup.zip"
        return {
            "export": _run(site, "export", table[0]["base"].split("/")[2], export),
            "backup": _run(site, "backup", backup),
            "import": _run(site, "import", export),
            "restore": _run(empty, "restore", backup),
        }


def files(postgresql: str, game: str) -> None:
    usual, tenfold = (_files(postgresql, game, [count * times for count in USUAL]) for times in (1, 10))
    report.heading("Ten times {:,} events, {} NPCs and {} pages, against that size".format(*USUAL))
    for name in usual:
        for place, (what, unit) in enumerate((("time", "s"), ("peak memory", "MB"))):
            small, large = usual[name][place], tenfold[name][place]
            report.at_most(
                f"{name}, {what}", large / small, 10, detail=f"{large:.1f} against {small:.1f} {unit}"
            )
