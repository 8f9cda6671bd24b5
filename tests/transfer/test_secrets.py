"""Each kind of secret holds a marker word, and each export is searched for all of them."""

import re
from dataclasses import replace

import pytest

from campaigns.core.audience import NARRATORS
from campaigns.core.kinds import THING_KINDS, ThingKind
from campaigns.core.write import who
from campaigns.pictures.picture import PORTRAIT, Pin
from campaigns.tables.operations import add_tables
from characters.encounters.encounter import ENCOUNTER, RUNNING, Encounter
from rules.records import Line, Record, announce
from tests.support.exports import (
    add_page,
    add_picture,
    amend,
    exported,
    files_in,
    imported,
    one_row_table,
    open_everything,
    rewrite,
    rows_in,
    say,
)

FOR_ALL = {"open", "description"}
FOR_PAT = {"ownnotes", "ownprivate", "playerwhisper"}
FOR_NARRATORS = {
    *("hiddennpc", "npcsheet", "npcnotes", "persona", "othernotes", "passage", "oldpassage", "hiddenpage"),
    *("oldname", "olddraft", "record", "change", "pin", "order", "hiddentable", "map", "face", "unsaid"),
    *("narratorprivate", "otherwhisper", "binned"),
}


@pytest.fixture
def planted(table, monkeypatch):
    nia, pat, oli = table.narrator.viewer, table.player.viewer, table.other.viewer
    amend(pat, table.character(), notes="zzownnotes")
    amend(oli, table.character("Moss", table.other), notes="zzothernotes")
    table.npc("zzhiddennpc")
    grix = table.npc(revealed=True, items=[{"name": "zznpcsheet"}])
    face = add_picture(nia, "zzface", audience=NARRATORS, status=PORTRAIT)
    amend(
        nia,
        grix,
        notes="zznpcnotes",
        persona={"want": "zzpersona"},
        description="zzchange",
        portrait=face.ref,
    )
    hidden = add_page(nia, "zzhiddenpage", audience=NARRATORS)
    mill = add_page(nia, "zzoldname", "zzolddraft", NARRATORS)
    rewrite(nia, mill, "Mill", "zzopen %%zzoldpassage%%")
    add_picture(nia, "zzmap", audience=NARRATORS)
    amend(nia, add_picture(nia, "Valley"), pins=[Pin(id="zzpin", x=1, y=1, target=hidden.ref).stored()])
    add_page(pat, "zzownprivate", audience=pat.private_key)
    add_page(oli, "zzotherprivate", audience=oli.private_key)
    add_page(nia, "zznarratorprivate", audience=nia.private_key)
    binned = add_page(nia, "Gone", "zzbinned")
    say(oli, "zzplayerwhisper", pat.seat.ref)
    say(oli, "zzotherwhisper", NARRATORS)
    monkeypatch.setitem(THING_KINDS, "novelty", ThingKind(name="novelty", label="Novelty"))
    with table.narrator.writing() as write:
        grix = write.viewer.thing(grix.ref)
        write.update(grix, data={**grix.data, "description": "zzdescription"})
        write.update(write.viewer.thing(mill.ref), audience="*")
        write.update(write.viewer.thing(binned.ref), binned=True)
        closed = Line(key="text", args={"text": "zzrecord"}, about=(grix.ref,))
        write.log("npc.revealed", Record(title=announce("npc.revealed", who=who(grix)), entries=(closed,)))
        write.create(
            ENCOUNTER, "Ambush", audience=NARRATORS, status=RUNNING, data=Encounter(notes="zzorder").stored()
        )
        write.create("novelty", "New", audience="*", data={"word": "zzunsaid"})
        add_tables(write, [one_row_table("Loot", "zzhiddentable")])
    rewrite(nia, mill, "Mill", "zzopen %%zzpassage [[zzhiddenpage]]%%")
    return table


def markers(content):
    everything = b" ".join(name.encode() + b" " + body for name, body in files_in(content).items())
    # A ref or a picture may hold "zz" by chance, but not a whole marker.
    words = FOR_ALL | FOR_PAT | FOR_NARRATORS | {"otherprivate"}
    return {word for word in words if re.search(rb"zz%s\b" % word.encode(), everything)}


def test_each_export_holds_what_its_maker_may_see_and_no_more(planted, host, client):
    def download(member):
        return member.get("export_campaign").getvalue()

    assert markers(exported(planted.campaign)) == FOR_ALL | FOR_PAT | FOR_NARRATORS | {"otherprivate"}
    assert markers(download(planted.narrator)) == FOR_ALL | FOR_NARRATORS | {"ownnotes"}
    assert markers(download(planted.spectator)) == FOR_ALL
    assert markers(download(planted.player)) == FOR_ALL | FOR_PAT
    as_pat = replace(planted.player.viewer, private_key="", behind=planted.narrator.seat)
    assert "ownprivate" not in markers(exported(planted.campaign, as_pat))
    assert planted.outsider.client.get(planted.player.url("export_campaign")).status_code == 404

    assert b"private notes" in files_in(download(planted.narrator))["manifest.json"]
    assert b"leaves out other people" in planted.narrator.get("export").content
    players = files_in(download(planted.player))
    assert len([name for name in players if name.startswith("pictures/")]) == 2 * 3
    assert [row["name"] for row in rows_in(players, "revisions.jsonl")].count("Mill") == 1
    for member in (planted.player, planted.narrator):
        open_everything(client, imported(download(member), host), host)


def test_the_log_and_a_character_leave_out_the_same(planted):
    log = planted.player.get("export_log").getvalue().decode()
    assert set(re.findall(r"\bzz(\w+)", log)) == {"playerwhisper"}
    named = {thing.name: thing for thing in planted.campaign.things.all()}
    assert b"zzownnotes" in planted.player.get("export_character", named["Wren"]).getvalue()
    assert b"zzothernotes" not in planted.player.get("export_character", named["Moss"]).getvalue()
    assert planted.player.get("export_character", named["Grix"]).status_code == 403
    assert planted.player.get("export_character", named["zzhiddennpc"]).status_code == 404
