"""Every other page and action, in a new campaign and a large one."""

from collections.abc import Mapping, Sequence
from statistics import median

from benchmarks import report
from benchmarks.walking import FORECASTS, Kind, Walk, every_route

Walks = Mapping[str, Walk]  # by game
Row = tuple[float, str, float, float]  # a ratio, its label, and the two times


def _against_yardstick(walks: Walks, *, route: str = "") -> list[Row]:
    return [
        (seconds / (stick := median(walk.sticks)), f"{game} {kind}", seconds, stick)
        for game, walk in walks.items()
        for kind, seconds in walk.times.items()
        if (kind.route == route if route else not FORECASTS.search(kind.route) and kind.route != "search")
    ]


def _growth(new: Walks, large: Walks, method: str) -> list[Row]:
    def counts(kind: Kind) -> bool:
        return kind.method == method and kind.route != "search"

    return [
        (seconds / before[kind], f"{game} {kind}", seconds, before[kind])
        for game, walk in large.items()
        for before in [new[game].times]
        for kind, seconds in walk.times.items()
        if counts(kind) and kind in before
    ]


def _worst(title: str, rows: Sequence[Row], target: float, listed: int) -> None:
    if not rows:
        report.heading(f"{title}: not reached")
        return
    within = sum(row[0] <= target for row in rows)
    middle = median(row[0] for row in rows)
    report.heading(f"{title}: {within} of {len(rows)} within target, median {middle:.2f}×, worst first")
    for _ratio, label, seconds, baseline in sorted(rows, reverse=True)[:listed]:
        report.compare(label, seconds, baseline, target)


def tell(new: Walks, large: Walks, listed: int) -> None:
    _worst("Pages and actions, against the yardstick's page", _against_yardstick(new), 4, listed)
    _worst("The same in a large campaign", _against_yardstick(large), 4, listed)
    _worst("Pages in a large campaign, against a new one", _growth(new, large, "GET"), 1.5, listed)
    _worst("Search in a large campaign", _against_yardstick(large, route="search"), 10, listed)
    walks = [*new.values(), *large.values()]
    for kind in sorted({kind for walk in walks for kind in walk.faults}):
        report.line(str(kind), "fault", met=False)


def tell_the_rest(new: Walks, large: Walks, listed: int) -> None:
    """What has no target, and what the walk could not time."""
    report.heading("Actions that grow most with the campaign")
    for ratio, label, seconds, before in sorted(_growth(new, large, "POST"), reverse=True)[:listed]:
        report.line(label, f"{ratio:.2f}×", detail=f"{report.ms(seconds)} against {report.ms(before)}")
    report.heading("Forecasts")
    for game, walk in new.items():
        for kind, times in walk.samples.items():
            if times and FORECASTS.search(kind.route):
                detail = f"{report.ms(times[0])} the first time"
                report.line(f"{game} {kind}", report.ms(walk.times[kind]), detail=detail)
    timed = {kind.route for walk in (*new.values(), *large.values()) for kind in walk.times}
    missed = sorted(set(every_route()) - timed)
    report.heading(f"{len(timed)} routes were timed. These {len(missed)} were not: {', '.join(missed)}")
