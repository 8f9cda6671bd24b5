"""A person's bestiary and their own tables as a file."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.accounts.models import Person
from campaigns.tables import library
from campaigns.tables.storage import MOST_KEPT as MOST_TABLES
from characters.workshop.bestiary import MOST_KEPT, Bestiary
from characters.workshop.designs import Design
from rules.errors import Refusal
from rules.registry import GAMES, game_of
from rules.tables.calls import Shelf
from rules.tables.table import Table
from rules.tables.totals import totals_of
from rules.values import Value
from rushlight.transfer.documents import blaming, document, dumped
from rushlight.transfer.format import VERSION
from rushlight.transfer.reading import known_game

FORMAT = "rushlight-library"
MOST_MEGABYTES = 20
BATCH = 50


class Entry(Design):
    system: str


class LibraryFile(Value):
    format: str
    version: int
    bestiary: tuple[Entry, ...] = Field((), max_length=MOST_KEPT * len(GAMES))
    tables: tuple[Table, ...] = Field((), max_length=MOST_TABLES)


class Added(NamedTuple):
    npcs: int
    tables: int
    skipped: int  # as they were there already


def export_library(person: Person, *, bestiary: bool = True, tables: bool = True) -> bytes:
    file: dict[str, Any] = {"format": FORMAT, "version": VERSION}
    if bestiary:
        kept = person.creatures.filter(kept=True).values_list("system", "data")
        entries = ({**data, "system": system} for system, data in kept.order_by("pk"))
        file["bestiary"] = sorted(entries, key=lambda entry: entry["system"])
    if tables:
        file["tables"] = [table.stored() for table in library.library_of(person).values()]
    return dumped(file, indent=1)


def _new_designs(person: Person, entries: Sequence[Entry]) -> dict[Bestiary, list[Design]]:
    wanted: dict[Bestiary, list[Design]] = defaultdict(list)
    for entry in entries:
        with blaming(entry.name):
            known_game(entry.system)
            sheet = game_of(entry.system).sheet.checked(entry.sheet).stored()
            fields = entry.model_dump(exclude={"system"}) | {"sheet": sheet}
            wanted[Bestiary(person.pk, entry.system)].append(Design.checked(fields))
    for bestiary, designs in wanted.items():
        held = [dumped(data) for data in bestiary.kept.values_list("data", flat=True)]
        known = set(held)
        designs[:] = [design for design in designs if dumped(design.stored()) not in known]
        if len(held) + len(designs) > MOST_KEPT:
            raise Refusal(
                _("A bestiary holds {most} NPCs for each game. Remove some first.").format(most=MOST_KEPT)
            )
    return wanted


def import_library(person: Person, raw: bytes) -> Added:
    """Nothing is replaced, and what is there already is skipped, so it is safe to run twice."""
    file = LibraryFile.checked(document(raw, FORMAT))
    designs = _new_designs(person, file.bestiary)
    for table in file.tables:
        with blaming(table.name):
            totals_of(table.dice)
    source = Shelf({str(place): table for place, table in enumerate(file.tables)})
    tables = library.copies(file.tables, source, library.library_of(person))
    library.keep(person, tables)  # the last thing that can refuse
    for bestiary, new in designs.items():
        for start in range(0, len(new), BATCH):
            bestiary.add(new[start : start + BATCH], kept=True)
    npcs = sum(map(len, designs.values()))
    return Added(npcs, len(tables), len(file.bestiary) + len(file.tables) - npcs - len(tables))
