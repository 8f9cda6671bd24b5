"""Play on the real server while things go wrong. `make drills` runs these at full length."""

import os
import random
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tests.support.drills import THOROUGH
from tests.support.servers import Server, heard_until
from tests.support.tables import Table
from tests.support.tappers import Tappers

KILLS = 50 if THOROUGH else 2
RESTART_POSTGRES = os.environ.get("RESTART_POSTGRES")


def test_sixteen_writers_on_one_character_lose_no_update(server):
    table = Table()
    wren, since = table.character(), table.campaign.last_event
    with Tappers(server, table, wren, count=16) as tappers:
        for _burst in range(30):
            tappers.wait_for_more()
    tappers.assert_each_happened_once(table, wren, since)


def test_one_tap_sent_sixteen_times_at_once_rolls_once(server):
    table = Table()
    url, since = table.player.url("do", table.character(), "roll"), table.campaign.last_event
    with server.client(table.player) as client, ThreadPoolExecutor(16) as pool:
        replies = pool.map(
            lambda _: client.post(url, data={"ability": "vigour"}, headers={"Rushlight-Key": "tap"}),
            range(16),
        )
        assert {reply.status_code for reply in replies} == {200}
    assert table.campaign.last_event == since + 1


def test_every_answered_tap_survives_the_server_being_killed(transactional_db):
    table, chance = Table(), random.Random(1)
    wren, since = table.character(), table.campaign.last_event
    with Server() as server, Tappers(server, table, wren) as tappers:
        for _kill in range(KILLS):
            tappers.wait_for_more()
            time.sleep(chance.random() / 50)
            server.restart(kill=True)
        tappers.wait_for_more()
    tappers.assert_each_happened_once(table, wren, since)


@pytest.mark.skipif(
    not RESTART_POSTGRES, reason="set RESTART_POSTGRES to a command that restarts the test database"
)
def test_play_and_the_live_feed_carry_on_after_postgresql_restarts(server):
    table = Table()
    wren, since = table.character(), table.campaign.last_event
    with server.socket(table.narrator, since=table.campaign.version, max_queue=None) as socket:
        with Tappers(server, table, wren) as tappers:
            for _restart in range(3):
                tappers.wait_for_more()
                subprocess.run(RESTART_POSTGRES, shell=True, check=True, capture_output=True)
            tappers.wait_for_more()
        connection.close()
        heard = heard_until(socket, table.campaign.last_event)
    assert [entry["number"] for entry in heard.entries] == list(
        range(since + 1, table.campaign.last_event + 1)
    )
    tappers.assert_each_happened_once(table, wren, since)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="fills the database with a SQLite setting")
def test_a_full_disk_gives_a_clear_error_and_no_half_written_change(transactional_db):
    table = Table()
    wren, odile = table.character(), table.character("Odile", table.other)
    assert table.player.get("table").status_code == 200
    connection.cursor().execute("PRAGMA max_page_count = 1")  # no larger than it is now
    try:
        taps = (
            table.player.post("do", wren, "give_coins", to=odile, amount=1)
            if count % 2
            else table.narrator.post("do", odile, "give_coins", to=wren, amount=1)
            for count in range(5000)
        )
        refused = next(reply for reply in taps if reply.status_code != 200)
    finally:
        connection.cursor().execute("PRAGMA max_page_count = 1000000000")
    assert (refused.status_code, "disk is full" in refused.json()["reason"]) == (507, True)
    assert table.sheet(wren).coins + table.sheet(odile).coins == 20
    assert table.sheet(wren).coins == 10 + table.campaign.events.filter(kind="action.give_coins").count() % 2
