"""What the main pages ask of the database, which must not grow with the campaign."""

import pytest
from django.db import connection

from benchmarks.growing import grow
from campaigns.core import cache
from tests.support.tables import Table


def queries(act):
    made = []

    def note(execute, sql, *rest):
        made.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        assert act().status_code == 200
    # Transactions and notices differ between the databases.
    return sum("campaigns_" in sql for sql in made)


def table_of(events, npcs, pages, party):
    table = Table()
    table.wren = table.character()
    for number in range(party - 1):
        table.character(f"Friend {number}", table.seat(f"Player {number}", "player"))
    table.npc(revealed=True)
    roll(table)
    grow(table.narrator.viewer, events, npcs, pages)
    roll(table)
    for member in (table.narrator, table.player):
        member.get("people")  # a device's first look of the day costs one more
    return table


def roll(table):
    return table.player.do(table.wren, "roll", ability="vigour")


def main_pages(table):
    return {
        "sheet": lambda: table.player.get("sheet", table.wren),
        "screen": lambda: table.narrator.get("table"),
        "log": lambda: table.player.get("log"),
        "log of one": lambda: table.player.get("log", about=table.wren.ref),
        "front": lambda: table.player.get("campaign"),
        "journal": lambda: table.narrator.get("journal"),
        "NPCs": lambda: table.narrator.get("npcs"),
    }


@pytest.fixture
def sizes(db):
    return table_of(40, 2, 2, party=2), table_of(600, 40, 60, party=6)


def test_in_play_the_counts_are_pinned_at_any_size(sizes):
    for table in sizes:
        pages = main_pages(table)
        for name in ("sheet", "screen", "log"):
            pages[name]()
            assert queries(pages[name]) == 1, name  # the seat
            assert queries(lambda: roll(table)) == 6  # noqa: B023
            assert queries(pages[name]) == 3, name  # the seat, the log's numbers and the new entry


def test_with_nothing_cached_a_larger_campaign_takes_no_more(sizes):
    def cold(view):
        cache._cache.clear()
        return queries(view)

    small, large = ({name: cold(view) for name, view in main_pages(table).items()} for table in sizes)
    assert large == small
    assert max(large.values()) <= 25
