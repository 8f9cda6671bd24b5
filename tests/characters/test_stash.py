from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from characters.stash.stash import contents_for
from tests.support.tables import Table

CLOAK = {
    "id": "cloak",
    "name": "Cloak",
    "quantity": 3,
    "text": "Two uses left",
    "kind": "pocket",
    "skill": "Vanish",
}


def stash(table):
    return contents_for(table.player.viewer)


def test_an_item_passes_through_the_stash_whole(table):
    wren, odile = table.character(items=[CLOAK]), table.character("Odile", table.other, items=[])
    table.player.post("stash_stow", wren, "cloak")
    assert b"Two uses left" in table.spectator.get("stash").content
    table.other.post("stash_take", "cloak", character=odile)
    assert (table.sheet(wren).items, stash(table).items, table.sheet(odile).items[0].stored()) == (
        (),
        (),
        CLOAK,
    )


def test_nobody_moves_things_on_anothers_sheet(table):
    wren = table.character(items=[CLOAK])
    assert table.other.post("stash_stow", wren, "cloak").status_code == 403
    assert table.other.post("stash_pay", character=wren, put_in=1).status_code == 403


@pytest.mark.django_db(transaction=True)
def test_two_people_grabbing_the_last_item_yields_one():
    table = Table()
    takers = {
        table.character(items=[]): table.player,
        table.character("Odile", table.other, items=[]): table.other,
    }
    table.narrator.post("stash_add", id="gem", name="Gem")
    assert all(member.client for member in takers.values())

    def grab(thing):
        try:
            return takers[thing].post("stash_take", "gem", character=thing).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(grab, takers)) == [200, 422]
    assert sorted(len(table.sheet(thing).items) for thing in takers) == [0, 1]


def test_coins_split_evenly_and_the_rest_stays(table):
    wren, odile = table.character(), table.character("Odile", table.other)
    table.player.post("stash_pay", character=wren, put_in=4)
    table.narrator.post("stash_pay", put_in=7)
    table.player.post("stash_split", party__a__who=wren, party__b__who=odile)
    assert (table.sheet(wren).coins, table.sheet(odile).coins, stash(table).coins) == (11, 15, 1)
    table.player.post("undo", table.last_event.number)
    assert (table.sheet(wren).coins, table.sheet(odile).coins, stash(table).coins) == (6, 10, 11)


def test_the_stash_cannot_be_overdrawn(table):
    assert (
        table.player.post("stash_pay", character=table.character(), take_out=1).json()["reason"]
        == "The stash holds only 0."
    )
