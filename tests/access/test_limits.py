"""Limits that no feature's own tests reach, and a server sent too much of everything with little memory."""

import json
import resource
import zipfile
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest

from campaigns.core.kinds import THING_KINDS
from campaigns.log.views import MOST_MESSAGES
from campaigns.tables import library
from campaigns.tables.storage import MOST_TEXT_KEPT
from rules.errors import Refusal
from rules.tables.table import LONGEST_ROW
from rules.tables.table import Table as RandomTable
from rules.web import tally
from rules.web.reference.views import MOST_SECONDS
from tests.support.servers import Server
from tests.support.tables import Table
from tests.support.visitors import reason

SPARE_MEMORY = 150 * 2**20


def test_a_campaign_holds_only_so_many_characters_however_they_are_made(table, monkeypatch):
    monkeypatch.setitem(THING_KINDS, "character", replace(THING_KINDS["character"], most=1))
    wren = table.character()
    table.player.post("make_guided")
    draft = table.campaign.things.get(kind="draft")
    table.player.post("bin_character", wren)
    for refused in (table.player.post("make_whole"), table.player.post("finish_draft", draft)):
        assert reason(refused).startswith("Character: a campaign holds 1 at most.")
    table.player.post("erase_thing", wren)
    assert table.player.post("finish_draft", draft).status_code == 200


def test_one_seats_flood_of_talk_silences_nobody_else(table):
    tally.tally("talk", table.player.seat.ref, MOST_MESSAGES - 1)
    assert table.player.post("talk", text="One more").status_code == 200
    assert "600 messages in 10 minutes" in reason(table.player.post("talk", text="And another"))
    assert table.other.post("talk", text="Hush").status_code == 200


def test_the_public_roller_rations_each_address(client, db):
    def refused(address):
        answer = client.get("/rules/aoad/notation/answer/", {"expression": "20d6"}, REMOTE_ADDR=address)
        return "Wait 10 minutes" in answer.text

    tally.tally("odds", "192.0.2.7", MOST_SECONDS)
    assert [refused(address) for address in ("192.0.2.7", "192.0.2.7", "192.0.2.8")] == [False, True, False]


def test_a_guests_library_holds_only_so_much_text(table):
    count = MOST_TEXT_KEPT // LONGEST_ROW + 1
    rows = [{"low": number, "high": number, "text": "x" * LONGEST_ROW} for number in range(1, count + 1)]
    with pytest.raises(Refusal, match="5,000,000 characters"):
        library.keep(
            table.player.person, [RandomTable.checked({"name": "Big", "dice": "d1000", "rows": rows})]
        )


def test_a_player_cannot_set_hit_points_or_a_rolls_result(db):
    table = Table("aasb")
    wren = table.character(hp=4, max_hp=6, items=[])
    was = wren.data["sheet"]
    table.player.do(wren, "hp", by=-1)
    table.narrator.do(wren, "hp", by=-2)  # which the player's tab has not heard of
    table.player.do(wren, "hp", by=1, hp=4)
    for number in (-5, 500):
        table.player.post("set_by_hand", wren, _was=json.dumps(was), hp=number, max_hp=number)
    assert reason(table.player.post("do", wren, "hp", by=500)) == "Change: must be 99 or less."
    assert (table.sheet(wren).hp, table.sheet(wren).max_hp) == (2, 6)
    table.player.post("tray_roll", expression="1d2", total=20, value=20, outcome="success")
    assert table.last_event.record["entries"][0]["value"] in (1, 2)


def _zip_bomb(name, megabytes):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, bytes(megabytes * 2**20))
    return packed.getvalue()


def _vast_picture():
    from PIL import Image

    packed = BytesIO()
    Image.new("1", (8000, 8000)).save(packed, "PNG")
    return packed.getvalue()


def too_much(url, wren):
    """(address, fields, files, what the refusal must say)"""
    page, paste = url("create_page"), url("paste_tables")
    return [
        (url("talk"), {"text": "x" * 1001}, None, "1000 characters"),
        (url("talk"), {"text": "x" * 3 * 2**20}, None, "2.5 MB"),
        (url("talk"), {"text": ["x"] * 5001}, None, "too large"),
        (url("tray_roll"), {"expression": "101d6"}, None, "100"),
        (url("tray_roll"), {"expression": "(" * 21 + "1" + ")" * 21}, None, "20"),
        (url("tray_roll"), {"expression": "100d1000!>1"}, None, "1,000"),
        (url("save_notes", wren), {"notes": "x" * 50_001}, None, "50000 characters"),
        (url("set_by_hand", wren), {"_was": "[" * 10**5}, None, "out of date"),
        (
            url("save_paper"),
            {"character_name": "A", **{f"items.{n}.name": "x" for n in range(201)}},
            None,
            "200",
        ),
        (page, {"title": "A", "text": "x" * 100_001}, None, "100000 characters"),
        (page, {"title": "A", "text": ">" * 50_000}, None, "10 deep"),
        (page, {"title": "A", "text": "[[a]]" * 1001}, None, "1,000 links"),
        (page, {"title": "A", "text": "|a" * 999 + "|\n" + "|-" * 999 + "|\n" + "x\n" * 4000}, None, "cells"),
        (paste, {"text": "x\n" * 50_001}, None, "50,000"),
        (paste, {}, {"file": ("a.xlsx", _zip_bomb("xl/workbook.xml", 21))}, "20 MB"),
        (paste, {}, {"file": ("a.json", b"[" * 10**6)}, ""),
        (url("add_picture"), {}, {"picture": ("a.png", _vast_picture())}, "60 megapixels"),
        (url("import_character"), {}, {"file": ("a.json", b"[" * 10**6)}, ""),
        (url("import_vault"), {}, {"files": ("a.zip", _zip_bomb("../a.md", 1))}, "outside"),
    ]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_each_is_refused_by_name_with_little_memory_to_spare(transactional_db, table):
    requests = too_much(table.narrator.url, table.character())
    version = table.campaign.version
    with Server(MALLOC_ARENA_MAX="1") as server, server.client(table.narrator) as client:
        assert client.get(table.narrator.url("table")).status_code == 200
        pages = int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[5])
        cap = pages * resource.getpagesize() + SPARE_MEMORY
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (cap, cap))
        answers = [
            (client.post(path, data=data, files=files), words) for path, data, files, words in requests
        ]
        wrong = [
            (answer.url.path, answer.status_code, answer.text[:200])
            for answer, words in answers
            if answer.status_code // 100 != 4 or words not in answer.json()["reason"]
        ]
        assert wrong == []
        assert "MemoryError" not in server.stderr()
    assert table.campaign.version == version
