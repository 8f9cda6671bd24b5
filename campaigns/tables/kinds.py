from campaigns.core.kinds import ThingKind, all_of_it, register_event, register_thing, register_words
from campaigns.core.models import Campaign, Thing
from campaigns.core.viewer import Viewer
from campaigns.live.regions import region
from campaigns.log.entries import Entry
from campaigns.tables.operations import ROLLED
from campaigns.tables.showing import Shown
from campaigns.tables.storage import TABLE, built_in, find, kept_in, shelf_for, table_of
from rules.tables.chances import faults
from rules.tables.totals import totals_of
from rules.translation import gettext_noop

RECENT_EVENTS = 200  # how far back the latest result is looked for


def _check(campaign: Campaign, thing: Thing) -> None:
    totals_of(table_of(thing).dice)


register_thing(
    ThingKind(
        name=TABLE,
        label=gettext_noop("Random table"),
        icon="list",
        route="random_table",
        check=_check,
        seen=all_of_it,
        may_edit=lambda viewer, thing: viewer.narrates,
    )
)
register_event(ROLLED, "tables/entry.html")
register_words(
    {
        ROLLED: gettext_noop("{who} rolls on {table}"),
        "table.rolled.unnamed": gettext_noop("{who} rolls on a table"),
        "table.named": gettext_noop("Hidden table: {table}"),
        "table.result": "{text}",
        "table.row": gettext_noop("The row reads: {text}"),
        "table.added": gettext_noop("{count} tables are added, starting with {table}"),
        "table.added.one": gettext_noop("The table {table} is added"),
        "table.edited": gettext_noop("The table {table} is changed"),
        "table.renumbered": gettext_noop("The table {table} is renumbered"),
        "table.shared": gettext_noop("Everyone can now roll on {table}"),
        "table.hidden": gettext_noop("The table {table} is hidden again"),
        "table.binned": gettext_noop("The table {table} goes in the bin"),
    }
)


@region("random_tables", TABLE)
def random_tables(viewer: Viewer, argument: str) -> str:
    kept = kept_in(viewer.campaign)
    own = [each for each in kept if each.thing and viewer.sees(each.thing.audience)]
    faulty = {each.ref for each in own if viewer.narrates and any(faults(each.table))}
    return viewer.html("tables/list.html", own=own, built_in=built_in(viewer.campaign, kept), faulty=faulty)


@region("random_table", TABLE)
def random_table(viewer: Viewer, ref: str) -> str:
    kept = find(viewer, ref)
    odds = viewer.narrates or viewer.campaign.shows_odds
    shown = Shown(kept.table, shelf_for(viewer, kept.table), mending=viewer.narrates, odds=odds)
    replaced = viewer.campaign.game.tables.get(kept.table.replaces)
    return viewer.html("tables/table.html", kept=kept, shown=shown, replaced=replaced)


@region("table_result", "log")
def table_result(viewer: Viewer, argument: str) -> str:
    recent = viewer.events().filter(number__gt=viewer.campaign.last_event - RECENT_EVENTS)
    event = recent.filter(kind=ROLLED, undone=False).order_by("number").last()
    return viewer.html("tables/result.html", event=event, entry=event and Entry(viewer, event))
