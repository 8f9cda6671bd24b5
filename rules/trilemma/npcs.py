"""The book's METAL ladder, with Edge points of ours, and its five foes."""

import csv
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from rules.npcs.ladder import Brief, Entry, Ladder, Rung, exactly
from rules.npcs.persona import Npc, Persona
from rules.translation import _, gettext_noop
from rules.trilemma.sheet import LADDER as RANKS
from rules.trilemma.sheet import MAGIC, Adventurer, Edge, Thing

# By METAL: the rung's title, the tiers of concept that suit it, and its Edge points.
DIFFICULTIES = {
    6: (gettext_noop("Clumsy"), range(1, 3), 1),
    9: (gettext_noop("Trained"), exactly(3), 2),
    12: (gettext_noop("Masterful"), exactly(4), 3),
    15: (gettext_noop("Heroic"), exactly(5), 4),
    18: (gettext_noop("Monstrous"), exactly(6), 6),
}


def write(brief: Brief[Adventurer]) -> Adventurer:
    concept, metal = brief.concept, brief.rung.band[0]
    points = DIFFICULTIES[metal][2]
    things = [Thing(id=brief.new_id(), name=concept.weapon)] if concept.kind == "person" else []
    sheet = brief.was or Adventurer(items=tuple(things))
    edges = list(sheet.edges[:points])
    # An NPC casts with any Edge, so it has no use for one called magic.
    unused = [name for name in concept.edges if name not in (MAGIC, *(edge.name for edge in edges))]
    wanted = brief.chance.randint((points + 2) // 3, min(points, 3))
    edges += [Edge(id=brief.new_id(), name=name) for name in unused[: max(wanted - len(edges), 0)]]
    leanings = [max(4 - index, 1) for index in range(len(edges))]
    shares = brief.share(points, leanings, range(1, points + 1), [edge.points for edge in edges])
    return sheet.but(
        metal=metal, edges=[edge.but(points=share) for edge, share in zip(edges, shares, strict=True)]
    )


def block(sheet: Adventurer) -> Iterable[Entry]:
    yield Entry(_("METAL"), str(sheet.metal), "metal")
    yield Entry(_("Edges"), " · ".join(f"{edge.name} {edge.points}" for edge in sheet.edges), "edges")
    yield Entry(_("Gear"), " · ".join(item.name for item in sheet.items), "gear")


def facts(sheet: Adventurer) -> dict[str, Any]:
    return {
        "metal": sheet.metal,
        "edges": {edge.name: edge.points for edge in sheet.edges},
        "gear": [item.name for item in sheet.items],
    }


def _foe(row: dict[str, str]) -> Npc[Adventurer]:
    pairs = [edge.split() for edge in row.pop("edges").split(";") if edge]
    edges = [{"id": name, "name": name, "points": points} for name, points in pairs]
    name, sheet = row.pop("name"), Adventurer.checked({"metal": row.pop("metal"), "edges": edges})
    return Npc(name, Persona.checked({**row, "role": name}), sheet)


@cache
def foes() -> tuple[Npc[Adventurer], ...]:
    with Path(__file__).with_name("foes.csv").open(encoding="utf-8", newline="") as rows:
        return tuple(map(_foe, csv.DictReader(rows, delimiter="|")))


LADDER = Ladder[Adventurer](
    columns=(gettext_noop("METAL"), gettext_noop("Edge points")),
    rungs=tuple(
        Rung(RANKS[metal], title, tiers, exactly(metal), (str(metal), str(points)))
        for metal, (title, tiers, points) in DIFFICULTIES.items()
    ),
    ours=False,
    note=gettext_noop("The METAL scores are the book’s. The Edge points are Rushlight’s own suggestion."),
    write=write,
    measure=lambda sheet: sheet.metal,
    block=block,
    facts=facts,
    locks={"metal": ("metal",), "edges": ("edges",), "gear": ("items",)},
    loose=("metal",),
    ready_made=foes,
    wear={"spent": ""},
    editable=("metal", "edges", "items", "coins"),
)
