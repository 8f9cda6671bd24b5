"""How tables are kept as things, and who may roll which."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from campaigns.core.audience import EVERYONE
from campaigns.core.models import Campaign, Thing
from campaigns.core.viewer import Viewer
from rules.errors import Refusal
from rules.tables.calls import Shelf
from rules.tables.table import LONGEST_NAME, Table

TABLE = "random_table"
BUILT_IN = "game-"  # before a built-in table's key, where a ref would be
MOST_KEPT = 1000
MOST_ROWS_KEPT = 50_000
MOST_TEXT_KEPT = 5_000_000  # characters; the rows alone would allow forty times as many


def table_of(thing: Thing) -> Table:
    return Table.checked({**thing.data, "name": thing.name[:LONGEST_NAME]})


def data_of(table: Table) -> dict[str, Any]:
    return table.model_dump(mode="json", exclude={"name"})


@dataclass(frozen=True)
class Kept:
    """A table with its place: a thing, or one of the game's own."""

    ref: str
    table: Table
    thing: Thing | None = None

    @property
    def shared(self) -> bool:
        return not self.thing or self.thing.audience == EVERYONE


def kept_in(campaign: Campaign) -> list[Kept]:
    """Whoever may see them, by name."""
    things = Thing.objects.filter(campaign_id=campaign.pk, kind=TABLE, binned=False).order_by("pk")
    kept = (Kept(thing.ref, table_of(thing), thing) for thing in things)
    return sorted(kept, key=lambda each: each.table.name.casefold())


def built_in(campaign: Campaign, kept: Iterable[Kept]) -> list[Kept]:
    """The game's tables that have not been replaced."""
    replaced = {each.table.replaces for each in kept}
    return [Kept(BUILT_IN + key, table) for key, table in campaign.game.tables.items() if key not in replaced]


def find(viewer: Viewer, ref: str) -> Kept:
    if ref.startswith(BUILT_IN) and (table := viewer.campaign.game.tables.get(ref.removeprefix(BUILT_IN))):
        return Kept(ref, table)
    thing = viewer.thing(ref, TABLE)
    return Kept(ref, table_of(thing), thing)


def shelf_of(campaign: Campaign, *, hidden_too: bool = False) -> Shelf:
    """The shared tables. Actions get only these, whoever acts, since they name their tables in the log."""
    kept = kept_in(campaign)
    return Shelf(
        {each.ref: each.table for each in kept if hidden_too or each.shared},
        hidden=[each.table for each in kept if not (hidden_too or each.shared)],
        built_in=[each.table for each in built_in(campaign, kept)],
    )


def shelf_for(viewer: Viewer, table: Table) -> Shelf:
    """What this table's calls need. Most make none, and so load nothing."""
    calls = any("[" in row.text for row in table.rows)
    return shelf_of(viewer.campaign, hidden_too=viewer.narrates) if calls else Shelf({})


def check_together(tables: Mapping[str, Table], changed: Iterable[Table]) -> None:
    """Refuse a campaign's or a library's tables if a change has left them unfit."""
    if len(tables) > MOST_KEPT or sum(len(table.rows) for table in tables.values()) > MOST_ROWS_KEPT:
        reason = _("There is room for {tables:,} tables with {rows:,} rows between them. Remove some first.")
        raise Refusal(reason.format(tables=MOST_KEPT, rows=MOST_ROWS_KEPT))
    if sum(len(row.text) for table in tables.values() for row in table.rows) > MOST_TEXT_KEPT:
        reason = _("There is room for tables with {limit:,} characters between them. Remove some first.")
        raise Refusal(reason.format(limit=MOST_TEXT_KEPT))
    changed = list(changed)
    names = [table.name.casefold() for table in tables.values()]
    for table in changed:
        if names.count(table.name.casefold()) > 1:
            raise Refusal(_("There is already a table called “{name}”.").format(name=table.name), "name")
    Shelf.of(tables).refuse_loops(*changed)
