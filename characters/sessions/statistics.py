"""How the dice have fallen, from the rolls that a viewer may see."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.core.directory import listings
from campaigns.core.models import Mention, Thing
from campaigns.core.viewer import Viewer
from campaigns.sessions.session import events_of
from rules.dice import die_name
from rules.records import percent
from rules.web.charts import Bar, Chart, Slice

MOST_ENTRIES = 1_000  # of the log, latest first: so the work does not grow with the campaign
MOST_CHARTS = 8
MOST_BARS = 20

Shape = tuple[int, int]  # a die's sides, and its lowest face


@dataclass
class Tally:
    rolls: int = 0
    criticals: int = 0
    faces: dict[Shape, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, throw: dict[str, Any], critical: bool) -> None:
        """Dropped dice count too: only then is the expected spread flat."""
        self.rolls += 1
        self.criticals += critical
        for die in throw["dice"]:
            self.faces[die["sides"], die["lowest"]][die["face"]] += 1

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


def _records(viewer: Viewer, session: Thing | None, character: Thing | None) -> list[tuple[Any, Any]]:
    if character and not session:
        seen = viewer.seeing("event__audience")
        mentions = Mention.objects.filter(seen, thing=character, event__rolled=True, event__undone=False)
        mentions = mentions if viewer.narrates else mentions.filter(public=True)
        rows = mentions.order_by("-event_id").values_list("event__record", "event__narrators_record")
        return list(rows[:MOST_ENTRIES])
    events = events_of(viewer, session) if session else viewer.events().filter(undone=False)
    latest = events.filter(rolled=True).order_by("-number")
    return list(latest.values_list("record", "narrators_record")[:MOST_ENTRIES])


class Statistics:
    def __init__(self, viewer: Viewer, session: Thing | None = None, character: Thing | None = None) -> None:
        self.viewer, self.whole = viewer, Tally()
        self._by_thrower: dict[str, Tally] = defaultdict(Tally)
        records = _records(viewer, session, character)
        self.cut_short = len(records) == MOST_ENTRIES
        for public, narrators in records:
            for throw in ((viewer.narrates and narrators) or public).get("entries", ()):
                if throw.get("dice") and (not character or throw["who"] == character.ref):
                    critical = viewer.campaign.game.highlights.get(throw["outcome"]) == "critical"
                    self.whole.add(throw, critical)
                    self._by_thrower[throw["who"]].add(throw, critical)

    @property
    def throwers(self) -> Iterator[tuple[str, str, Tally]]:
        """The characters that the viewer knows of, busiest first."""
        found = listings(self.viewer.campaign, self._by_thrower.keys() - {""})
        for ref, tally in sorted(self._by_thrower.items(), key=lambda each: -each[1].rolls):
            if (listing := found.get(ref)) and not listing.binned and self.viewer.sees(listing.audience):
                yield ref, listing.name, tally
