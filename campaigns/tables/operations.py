"""What can be done to a campaign's tables."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaigns.core.audience import EVERYONE, NARRATORS
from campaigns.core.models import Thing
from campaigns.core.write import Write, who
from campaigns.tables.storage import (
    TABLE,
    Kept,
    check_together,
    data_of,
    kept_in,
    shelf_for,
    shelf_of,
    table_of,
)
from rules.errors import Refusal
from rules.records import Line, Record, Throw, announce
from rules.tables.calls import calls_of, with_call_renamed
from rules.tables.rolling import roll_table, unrolled
from rules.tables.table import Table

ROLLED = "table.rolled"


def _audience(table: Table, shared: bool) -> str:
    """The rules roll a stand-in for a built-in table on players' behalf, so it cannot be hidden."""
    return EVERYONE if shared or table.replaces else NARRATORS


def _check(write: Write, things: Sequence[Thing]) -> None:
    shelf = shelf_of(write.campaign, hidden_too=True)
    changed = [shelf[thing.ref] for thing in things]
    check_together(shelf, changed)
    for table in filter(lambda table: table.replaces, changed):
        if table.replaces not in write.campaign.game.tables:
            raise Refusal(_("This game has no such table to replace."), "replaces")
        if rival := next(
            (each for each in shelf.values() if each.replaces == table.replaces and each is not table), None
        ):
            raise Refusal(_("“{name}” already stands in for that table.").format(name=rival.name), "replaces")


def add_tables(write: Write, tables: Sequence[Table], *, shared: bool = False) -> list[Thing]:
    things = [
        write.create(TABLE, table.name, audience=_audience(table, shared), data=data_of(table))
        for table in tables
    ]
    _check(write, things)
    line = announce("table.added", count=len(things), table=who(things[0]))
    write.log("table.added", line, audience=NARRATORS)
    return things


def save_table(write: Write, thing: Thing, table: Table, deed: str = "table.edited") -> None:
    before = table_of(thing)
    if table == before:
        return
    audience = _audience(table, thing.audience == EVERYONE)
    write.update(thing, name=table.name, data=data_of(table), audience=audience)
    if table.name != before.name:
        for each in kept_in(write.campaign):
            if each.thing and (new := with_call_renamed(each.table, before.name, table.name)) != each.table:
                write.update(each.thing, data=data_of(new))
    _check(write, [thing])
    write.log(deed, announce(deed, table=who(thing)), audience=NARRATORS)


def share(write: Write, thing: Thing, shared: bool) -> None:
    if not shared and table_of(thing).replaces:
        raise Refusal(_("It stands in for one of the game’s tables, so everyone needs to see it."))
    if shared != (thing.audience == EVERYONE):
        write.update(thing, audience=EVERYONE if shared else NARRATORS)
        deed = "table.shared" if shared else "table.hidden"
        write.log(deed, announce(deed, table=who(thing)), audience=thing.audience)


def bin_table(write: Write, thing: Thing) -> None:
    # A call that finds no table is shown as its words, which would give away a hidden name.
    shelf = shelf_of(write.campaign, hidden_too=True)
    table = shelf[thing.ref]
    for caller in shelf.values() if not table.replaces else ():
        if caller is not table and any(shelf.called(call, caller) is table for call in calls_of(caller)):
            raise Refusal(_("“{name}” calls this table. Change that first.").format(name=caller.name))
    write.update(thing, binned=True)
    write.log("table.binned", announce("table.binned", table=who(thing)), audience=NARRATORS)


def roll(write: Write, kept: Kept) -> None:
    """An open roll on a hidden table shows players the dice and the result, and not its name."""
    table, roller = kept.table, who(write.viewer.seat)
    shelf = shelf_for(write.viewer, table)
    outcome = roll_table(table, write.dice, shelf)
    name = who(write.know(kept.thing)) if kept.thing else table.name
    label = announce("text", text=table.dice)
    entries: list[Throw | Line] = [
        Throw(who="", label=label, dice=outcome.dice, outcome="rolled", value=outcome.total),
        announce("table.result", text=outcome.text),
    ]
    if "[" not in outcome.row.text and (written := unrolled(outcome.row.text)) != outcome.text:
        entries.append(announce("table.row", text=written))
    if kept.shared:
        title = announce(ROLLED, who=roller, table=name)
    else:
        title = announce("table.rolled.unnamed", who=roller)
        entries.append(announce("table.named", table=name))
    write.log(ROLLED, Record(title=title, entries=tuple(entries)))
