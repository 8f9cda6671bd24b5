"""A game's difficulty ladder: what its `npcs.py` offers as `LADDER`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from rules.errors import Refusal
from rules.npcs.lists import Concept, phrases, suited
from rules.npcs.persona import Npc
from rules.registry import part_of
from rules.translation import _, gettext_noop

# The six tiers that concepts are written for. Most ladders name their rungs after them.
TIERS = {
    "petty": gettext_noop("Petty"),
    "simple": gettext_noop("Simple"),
    "moderate": gettext_noop("Moderate"),
    "troublesome": gettext_noop("Troublesome"),
    "challenging": gettext_noop("Challenging"),
    "daunting": gettext_noop("Daunting"),
}


class Rung(NamedTuple):
    key: str
    title: str
    tiers: range  # of the concepts that suit it
    band: range  # of the ladder's `measure`
    cells: tuple[str, ...]  # under the ladder's `columns`

    @property
    def label(self) -> str:
        return _(self.title)


def six_rungs(rows: Iterable[tuple[range, Iterable[object]]]) -> tuple[Rung, ...]:
    """A rung for each tier, from its band and its cells."""
    return tuple(
        Rung(key, TIERS[key], exactly(tier), band, tuple(map(str, cells)))
        for tier, (key, (band, cells)) in enumerate(zip(TIERS, rows, strict=True), start=1)
    )


def exactly(number: int) -> range:
    return range(number, number + 1)


class Match(NamedTuple):
    rung: Rung
    exact: bool

    @property
    def label(self) -> str:
        return self.rung.label if self.exact else _("Nearest to {rung}").format(rung=self.rung.label)


class Entry(NamedTuple):
    """A line of a stat block."""

    label: str
    text: str
    lock: str = ""  # the key in the ladder's `locks` that keeps it through a reroll


@dataclass(frozen=True)
class Brief[S]:
    """What a game needs to write an NPC's sheet."""

    rung: Rung
    concept: Concept
    chance: Random
    boss: bool = False
    was: S | None = None  # when moving along the ladder: change this no more than the rung demands

    @property
    def tier(self) -> int:
        return self.rung.tiers[-1]

    def new_id(self) -> str:
        """An id for a row of a list, which a seed repeats."""
        return f"{self.chance.getrandbits(32):08x}"

    def share(
        self, total: int, weights: Sequence[float], each: range, start: Sequence[int] | None = None
    ) -> list[int]:
        """Numbers within `each` that add up to `total`, leaning towards the heavier weights."""
        shares = [min(max(share, each[0]), each[-1]) for share in start or [each[0]] * len(weights)]
        leaning = [(weight + self.chance.uniform(-0.8, 0.8)) ** 1.4 for weight in weights]
        while gap := total - sum(shares):
            step = 1 if gap > 0 else -1
            movable = [index for index, share in enumerate(shares) if share + step in each]
            index = min(movable, key=lambda index: step * (shares[index] - each[0] + 0.5) / leaning[index])
            shares[index] += step
        return shares

    def traits(self, topic: str, count: int, kept: Sequence[str] = ()) -> list[str]:
        """That many "strengths" or "weaknesses": those kept, then the concept's, then its kind's spares."""
        concept = self.concept
        own: tuple[str, ...] = getattr(concept, topic)
        spares = suited(phrases(concept.kind, concept.setting, topic), concept.temper)
        signature = own[:1] if count > 1 else ()  # a basilisk always has its stare
        shuffled = [
            *self.chance.sample(own, len(own)),
            *(each.text for each in self.chance.sample(spares, len(spares))),
        ]
        return list(dict.fromkeys([*kept, *signature, *shuffled]))[:count]


@dataclass(frozen=True, kw_only=True, eq=False)
class Ladder[S]:
    columns: tuple[str, ...]
    rungs: tuple[Rung, ...]
    ours: bool  # the book has no such ladder
    note: str
    write: Callable[[Brief[S]], S]
    measure: Callable[[S], int]
    legal: Callable[[Rung, S], bool] = lambda rung, sheet: True  # whatever a rung asks beyond its band
    block: Callable[[S], Iterable[Entry]]
    facts: Callable[[S], dict[str, Any]]  # for JSON
    locks: Mapping[str, tuple[str, ...]]  # the sheet's fields that each lock keeps
    loose: tuple[str, ...] = ()  # locks that any concept can live with
    is_boss: Callable[[S], bool] | None = None  # None in a game without bosses
    ready_made: Callable[[], Sequence[Npc[S]]] = tuple
    editable: tuple[str, ...] = ()  # the sheet's fields that matter to an NPC
    # Fields, at any depth, that play wears down. Each is restored from the sibling named, or to its default.
    wear: Mapping[str, str] = field(default_factory=dict)

    @property
    def has_bosses(self) -> bool:
        return self.is_boss is not None

    def rung(self, name: str) -> Rung:
        """A rung by its key, by the name of a tier that it covers, or by a figure within its band."""
        wanted = name.strip().casefold()
        tier = list(TIERS).index(wanted) + 1 if wanted in TIERS else 0
        for rung in self.rungs:
            if wanted == rung.key or tier in rung.tiers or wanted in map(str, rung.band):
                return rung
        raise Refusal(
            _("There is no difficulty called “{name}”. The difficulties are: {keys}.").format(
                name=name, keys=", ".join(rung.key for rung in self.rungs)
            ),
            "rung",
        )

    def match(self, sheet: S) -> Match:
        """The rung that a sheet is on, or is nearest to."""
        figure = self.measure(sheet)
        rung = min(self.rungs, key=lambda rung: max(rung.band[0] - figure, figure - rung.band[-1]))
        return Match(rung, figure in rung.band and self.legal(rung, sheet))

    def fresh(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        """A stored sheet as it would be before any play: what is editable, unhurt and unspent."""

        def restored(value: Any) -> Any:
            if isinstance(value, list):
                return list(map(restored, value))
            if not isinstance(value, dict):
                return value
            kept = {name: restored(each) for name, each in value.items() if name not in self.wear}
            return kept | {name: value[source] for name, source in self.wear.items() if source in value}

        return dict(restored({name: stored[name] for name in self.editable if name in stored}))

    def beside(self, rung: Rung, steps: int) -> Rung | None:
        place = self.rungs.index(rung) + steps
        return self.rungs[place] if 0 <= place < len(self.rungs) else None


def ladder_of(slug: str) -> Ladder[Any] | None:
    module = part_of(slug, "npcs")
    ladder: Ladder[Any] | None = module.LADDER if module else None
    return ladder
