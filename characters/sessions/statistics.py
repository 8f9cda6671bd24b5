"""How the dice have fallen, from the rolls that a viewer may see."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from math import ceil
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.core.cache import keep, recall
from campaigns.core.directory import listings
from campaigns.core.models import Mention, Thing
from campaigns.core.viewer import Viewer
from campaigns.sessions.session import events_of
from rules.dice import die_name
from rules.records import percent
from rules.web.charts import Bar, Chart, Slice

MOST_ENTRIES = 1_000  # of the log, latest first: so the work does not grow with the campaign
RUN = 400  # entries
MOST_CHARTS = 8
MOST_BARS = 20

Shape = tuple[int, int]  # a die's sides, and its lowest face
# Who threw, a die and its face; or for a whole throw, None and whether it was a critical.
Count = tuple[str, Shape | None, int]


@dataclass
class Tally:
    rolls: int = 0
    criticals: int = 0
    faces: dict[Shape, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, shape: Shape | None, face: int, times: int) -> None:
        if shape:
            self.faces[shape][face] += times
        else:
            self.rolls += times
            self.criticals += times * face

    @property
    def dice(self) -> int:
        return sum(faces.total() for faces in self.faces.values())

    @property
    def height(self) -> str:
        """How far up their range the dice landed. Fair ones average 50%."""
        heights = (
            count * (face - lowest + 0.5) / sides
            for (sides, lowest), faces in self.faces.items()
            for face, count in faces.items()
        )
        return percent(sum(heights) / self.dice)

    @property
    def charts(self) -> list[tuple[str, Chart]]:
        commonest = sorted(self.faces, key=lambda shape: -self.faces[shape].total())[:MOST_CHARTS]
        return [(die_name(*shape), _chart(*shape, self.faces[shape])) for shape in sorted(commonest)]


def _chart(sides: int, lowest: int, faces: Counter[int]) -> Chart:
    total, step = faces.total(), 1 if sides <= MOST_BARS else ceil(sides / 10)
    bars = []
    for low in range(lowest, lowest + sides, step):
        high = min(low + step, lowest + sides) - 1
        count = sum(times for face, times in faces.items() if low <= face <= high)
        expected = total * (high - low + 1) / sides
        label = str(low) if low == high else f"{low}–{high}"
        bars.append(Bar(label, [Slice(count)], str(count), f"{expected:.1f}", expected))
    caption = ngettext(
        "{count} die, showing {mean:.0f}. Fair dice average {fair:.1f}.",
        "{count} dice, averaging {mean:.1f}. Fair dice average {fair:.1f}.",
        total,
    ).format(count=total, mean=sum(faces.elements()) / total, fair=lowest + (sides - 1) / 2)
    title = _("How often each face of the {die} came up").format(die=die_name(sides, lowest))
    return Chart(title, bars, _("Face"), _("Rolled"), _("Expected"), caption=caption)


def _rolls(viewer: Viewer, session: Thing | None, character: Thing | None) -> list[tuple[int, int]]:
    """The number and version of each event to count, latest first."""
    if character and not session:
        seen = viewer.seeing("event__audience")
        mentions = Mention.objects.filter(seen, thing=character, event__rolled=True, event__undone=False)
        mentions = mentions if viewer.narrates else mentions.filter(public=True)
        return list(
            mentions.order_by("-event_id").values_list("event__number", "event__version")[:MOST_ENTRIES]
        )
    events = events_of(viewer, session) if session else viewer.events().filter(undone=False)
    return list(
        events.filter(rolled=True).order_by("-number").values_list("number", "version")[:MOST_ENTRIES]
    )


def _counts_in(viewer: Viewer, record: dict[str, Any]) -> Iterator[Count]:
    for throw in record.get("entries", ()):
        if dice := throw.get("dice"):
            yield throw["who"], None, viewer.campaign.game.highlights.get(throw["outcome"]) == "critical"
            # Dropped dice count too: only then is the expected spread flat.
            yield from ((throw["who"], (die["sides"], die["lowest"]), die["face"]) for die in dice)


def _counted(viewer: Viewer, rolls: list[tuple[int, int]]) -> Counter[Count]:
    """The log is counted a run at a time, so that a new roll leaves most of it cached."""
    runs = {place: tuple(run) for place, run in groupby(rolls, lambda roll: roll[0] // RUN)}
    keys = {place: ("dice", viewer.campaign.ref, viewer.narrates, hash(run)) for place, run in runs.items()}
    counts = {place: recall(key) for place, key in keys.items()}
    fresh: dict[int, Counter[Count]] = {place: Counter() for place in runs if counts[place] is None}
    events = viewer.campaign.events.filter(
        number__in=[number for place in fresh for number, _version in runs[place]]
    )
    for number, public, narrators in events.values_list("number", "record", "narrators_record"):
        fresh[number // RUN].update(_counts_in(viewer, (viewer.narrates and narrators) or public))
    whole: Counter[Count] = Counter()
    for place, key in keys.items():
        whole.update(keep(key, fresh[place]) if place in fresh else counts[place])
    return whole


class Statistics:
    def __init__(self, viewer: Viewer, session: Thing | None = None, character: Thing | None = None) -> None:
        self.viewer, self.whole = viewer, Tally()
        self._by_thrower: dict[str, Tally] = defaultdict(Tally)
        rolls = _rolls(viewer, session, character)
        self.cut_short = len(rolls) == MOST_ENTRIES
        for (who, shape, face), times in _counted(viewer, rolls).items():
            if not character or who == character.ref:
                self.whole.add(shape, face, times)
                self._by_thrower[who].add(shape, face, times)

    @property
    def throwers(self) -> Iterator[tuple[str, str, Tally]]:
        """The characters that the viewer knows of, busiest first."""
        found = listings(self.viewer.campaign, self._by_thrower.keys() - {""})
        for ref, tally in sorted(self._by_thrower.items(), key=lambda each: -each[1].rolls):
            if (listing := found.get(ref)) and not listing.binned and self.viewer.sees(listing.audience):
                yield ref, listing.name, tally
