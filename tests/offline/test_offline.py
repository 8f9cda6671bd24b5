"""What a browser is told to keep. The keeping itself is in browser/test_poor_connections.py."""

import pytest
from django.contrib.staticfiles import finders

from campaigns.models import Seat
from rules.registry import GAMES
from tests.support.tables import Table


def kept(member):
    return member.client.get("/offline/list/").json()


def sheets(member):
    return [address for address in kept(member) if address.startswith("/c/")]


@pytest.mark.parametrize("system", GAMES)
def test_everything_listed_can_be_fetched_and_holds_no_button_that_acts(db, system):
    table = Table(system)
    wren = table.character()
    assert sheets(table.player) == [table.player.url("sheet", wren)]
    assert f"/rules/{system}/" in kept(table.player)
    for source, _version in kept(table.player).values():
        if source.startswith("/static/"):
            assert finders.find(source.removeprefix("/static/"))
        else:
            page = table.player.client.get(source).text
            assert "<time data-kept" in page
            assert "hx-post" not in page


def test_nobody_keeps_another_persons_sheet(table):
    wren, grix = table.character(), table.npc()
    assert sheets(table.narrator) == sheets(table.other) == sheets(table.spectator) == []
    for member, thing in ((table.narrator, wren), (table.narrator, grix), (table.other, wren)):
        assert member.get("offline_sheet", thing).status_code == 404
    viewing_as = table.player.url("offline_sheet", wren).replace(
        "/characters", f"~{table.player.seat.ref}/characters"
    )
    assert table.narrator.client.get(viewing_as).status_code == 404


def test_a_copy_has_a_new_version_when_its_sheet_changes(table):
    wren = table.character()
    before = kept(table.player)
    table.narrator.post("talk", text="Hello")
    assert kept(table.player) == before
    table.narrator.do(wren, "add_condition", name="Soaked")
    assert [address for address, copy in kept(table.player).items() if copy != before[address]] == sheets(
        table.player
    )


def test_nothing_is_kept_after_signing_out_or_losing_the_seat(table):
    table.character()
    assert kept(table.player)
    assert kept(table.other)
    table.player.client.post("/sign-out/")
    Seat.objects.filter(pk=table.other.seat.pk).update(left=True)
    assert kept(table.player) == kept(table.other) == {}


def test_the_manifest_has_icons_that_exist(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    assert all(finders.find(icon["src"].removeprefix("/static/")) for icon in icons)
