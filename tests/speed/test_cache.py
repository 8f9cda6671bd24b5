"""Whatever has been cached, and for whom, a page is what it would be with no cache at all."""

import random

import pytest
from django.db import connection, transaction

from campaigns.core import cache
from campaigns.core.views import show
from campaigns.models import Device, Thing
from tests.support.furnished import Furnished
from tests.support.journal import write_page
from tests.support.servers import Server
from tests.support.tables import Table


def uncached(view, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(cache, "_cache", cache.LRUCache(cache.MOST_BYTES, cache._size))
        for module in ("characters.sheets.views", "characters.screen.views"):
            patch.setattr(
                f"{module}.show_framed", lambda viewer, name, *_, **given: show(viewer, name, **given)
            )
        return view()


def reading(response):
    return response.status_code, response.content.decode().split()


@pytest.mark.parametrize("system", ["aoad", "trilemma"])
def test_no_change_leaves_anyone_a_stale_page_or_anothers(db, monkeypatch, system):
    table = Table(system)
    narrator, player, other = table.narrator, table.player, table.other
    wren, grix = table.character(), table.npc()
    roll = {"aoad": ("roll", {"ability": "vigour"}), "trilemma": ("test", {})}[system]
    as_player = narrator.url("table").replace("/table/", f"~{player.seat.ref}/table/")
    views = [
        lambda: narrator.get("table"),
        lambda: narrator.client.get(as_player),
        lambda: player.get("sheet", wren),
        lambda: player.get("sheet", grix),
        lambda: other.get("table"),
    ]
    changes = [
        lambda: player.post("do", wren, roll[0], secret="on", **roll[1]),
        lambda: player.post("do", wren, "coins", gain=7),
        lambda: narrator.post("undo", table.last_event.number),
        lambda: player.post("talk", text="Psst", to=other.seat),
        lambda: narrator.post("assign", grix, seat=player.seat),
        lambda: narrator.post("describe", grix, name="Grax"),
        lambda: narrator.post("hide_npc", grix),
        lambda: player.post("rename_seat", name="Patricia"),
        lambda: player.post("describe", wren, name="Robin"),
        lambda: narrator.post("archive"),
    ]
    write_page(narrator, "Mill", "[[Wren]] was here.")
    for step, change in enumerate(changes):
        assert change().status_code == 200, step
        for view in random.Random(step).sample(views, len(views)):
            assert reading(view()) == reading(uncached(view, monkeypatch)), (step, views.index(view))


def test_a_cached_page_does_not_outlive_a_seat_a_sign_in_or_a_reveal(table):
    grix = table.npc(revealed=True)
    members = table.player, table.other, table.spectator
    assert [member.get("sheet", grix).status_code for member in members] == [200] * 3
    Device.objects.filter(person=table.spectator.person).delete()  # no version moves
    assert table.spectator.get("sheet", grix).status_code == 302
    table.narrator.post("remove_seat", table.other.seat)
    assert table.other.get("sheet", grix).status_code == 404
    table.narrator.post("hide_npc", grix)
    assert table.player.get("sheet", grix).status_code == 404
    assert b"Grix" not in table.player.get("table").content


def test_what_was_rolled_back_is_not_shown_in_place_of_what_came_after(table):
    table.player.get("table")
    with transaction.atomic():
        table.player.post("talk", text="Never said")
        assert b"Never said" in table.player.get("table").content
        transaction.set_rollback(True)
    table.player.post("talk", text="Said instead")
    page = table.player.get("table").content
    assert b"Said instead" in page
    assert b"Never said" not in page


def test_the_cache_counts_a_list_by_its_length():
    for number in range(3000):
        cache.keep(("filler", number), [Thing()] * 10)
    assert cache.recall(("filler", 0)) is None
    assert len(cache._cache) < cache.MOST_BYTES / 60_000


def test_one_process_never_shows_what_another_has_changed(server):
    """On SQLite, this test's own process is the other one."""
    table = Table()
    wren, grix = table.character(), table.npc(revealed=True)
    with server.client(table.player) as here:

        def page():
            return here.get(table.player.url("table"))

        assert "Grix" in page().text
        table.narrator.post("hide_npc", grix)
        table.player.post("describe", wren, name="Robin")
        assert "Grix" not in page().text
        assert "Robin" in page().text
        if connection.vendor == "postgresql":
            with Server() as second, second.client(table.narrator) as there:
                there.post(table.narrator.url("remove_seat", table.player.seat))
        else:
            table.narrator.post("remove_seat", table.player.seat)
        assert page().status_code == 404


def test_regions_that_ignore_the_cast_still_follow_what_they_show(db, monkeypatch):
    table = Furnished()
    narrator, player = table.narrator, table.player
    views = [
        lambda: narrator.get("table"),
        lambda: player.get("sheet", table.ids["wren"]),
        lambda: player.get("table"),
    ]
    changes = [
        ("tick_clock", "clock", {"by": 1}),
        ("share_clock", "clock", {}),
        ("bin_clock", "clock", {}),
        ("put_picture_away", None, {}),
        ("show_picture", "hidden_picture", {}),
        ("bin_picture", "hidden_picture", {}),
        ("hide_table", "table", {}),
        ("edit_encounter", "lair", {"name": "Den"}),
        ("bin_encounter", "lair", {}),
        ("end_session", "playing", {}),
        ("set_role", "seat", {"role": "spectator"}),
        ("remove_seat", "seat", {}),
    ]
    before = [reading(view()) for view in views]
    for route, target, fields in changes:
        table.post(narrator, route, *filter(None, [target]), **fields)
        now = [reading(view()) for view in views]
        assert now == [reading(uncached(view, monkeypatch)) for view in views] != before, route
        before = now
