import json
import re

import pytest

from campaigns.models import Thing
from tests.support.forms import opened

EIGHT = {"base": 8, "current": 8}


def page(member, thing):
    return member.get("sheet", thing).content.decode()


def by_hand(member, thing, was, **edits):
    return member.post("set_by_hand", thing, _was=json.dumps(was.stored()), **edits)


def test_only_its_player_and_the_narrators_act_for_a_character(table):
    wren = table.character()
    members = table.player, table.narrator, table.other, table.spectator
    assert [member.post("do", wren, "coins", gain=1).status_code for member in members] == [
        200,
        200,
        403,
        403,
    ]


def test_a_player_cannot_take_a_narrators_action(table):
    assert (
        "Only the Narrator"
        in table.player.post("do", table.character(), "raise", ability="vigour").json()["reason"]
    )


def test_buttons_show_the_chance_for_the_options_chosen(table):
    wren = table.character(vigour=EIGHT)
    assert '<span class="chance">63%</span>' in page(table.player, wren)
    assert table.player.get("chances", wren, "roll", advantage="on", _button="ability=vigour").json() == [
        "86%"
    ]


def test_a_campaign_can_hide_the_odds(table):
    wren = table.character()
    with table.narrator.writing() as write:
        write.update_campaign(data={**write.campaign.data, "hide_odds": True})
    assert 'class="chance"' not in page(table.player, wren)
    assert table.player.get("chances", wren, "roll", _button="ability=vigour").json() == [""]


def test_a_revealed_npc_shows_players_its_name_and_nothing_of_its_sheet(table):
    grix = table.npc(strengths=["Sharp teeth"])
    assert table.player.get("sheet", grix).status_code == 404
    table.narrator.post("reveal_npc", grix)
    assert ("Grix" in page(table.player, grix), "Sharp teeth" in page(table.player, grix)) == (True, False)


def test_a_hireling_is_played_by_its_player_without_the_narrators_notes(table):
    grix = table.npc(strengths=["Sharp teeth"])
    Thing.objects.filter(pk=grix.pk).update(data={**grix.data, "notes": "A traitor"})
    table.narrator.post("assign", grix, seat=table.player.seat)
    table.player.do(grix, "roll", ability="vigour")
    assert ("Sharp teeth" in page(table.player, grix), "A traitor" in page(table.player, grix)) == (
        True,
        False,
    )
    assert table.player.get("notes", grix).status_code == 403


def test_an_item_is_handed_over_with_every_property(table):
    cloak = {
        "id": "cloak",
        "name": "Cloak",
        "quantity": 3,
        "text": "Two uses left",
        "kind": "pocket",
        "skill": "Vanish",
    }
    wren, odile = table.character(items=[cloak]), table.character("Odile", table.other, items=[])
    table.player.do(wren, "give_item", item="cloak", to=odile, count=2)
    assert table.sheet(wren).items[0].quantity == 1
    assert table.sheet(odile).items[0].but(id="cloak", quantity=3).stored() == cloak


def test_a_hidden_npc_cannot_be_named_in_a_form(table):
    wren, grix = table.character(), table.npc()
    assert b"Grix" not in table.player.get("form", wren, "give_coins").content
    assert table.player.post("do", wren, "give_coins", to=grix, amount=1).status_code == 422


def test_a_stale_form_writes_only_what_it_changed(table):
    wren = table.character(vigour=EIGHT)
    opened = table.sheet(wren)
    table.player.do(wren, "damage", abilities="vigour")
    by_hand(table.narrator, wren, opened, coins=50, vigour__current=8)
    assert (table.sheet(wren).coins, table.sheet(wren).vigour.current) == (50, 6)
    assert table.player.log()[-1] == "Wren’s sheet is changed by hand. Coins: 10 → 50."


def test_a_stale_form_that_clashes_is_refused_by_field(table):
    wren = table.character()
    opened = table.sheet(wren)
    table.player.do(wren, "coins", gain=1)
    assert by_hand(table.narrator, wren, opened, coins=50).json()["reason"].startswith("Coins changed")


def test_a_player_corrects_wording_by_hand_but_no_numbers(table):
    wren = table.character(vigour=EIGHT)
    was = table.sheet(wren)
    by_hand(
        table.player,
        wren,
        was,
        coins=500,
        vigour__current=12,
        jobs__0__id=was.jobs[0].id,
        jobs__0__title="Pilot",
    )
    assert table.sheet(wren) == was.but(jobs=[was.jobs[0].but(title="Pilot")])


def test_two_people_saving_notes_get_both_texts(table):
    wren = table.character()
    based_on = re.search(r'name="based_on" value="(\w+)"', table.player.get("notes", wren).content.decode())[
        1
    ]
    table.narrator.post("save_notes", wren, notes="Owes the miller", based_on=based_on)
    conflict = table.player.post("save_notes", wren, notes="Likes geese", based_on=based_on).content
    assert (b"Owes the miller" in conflict, b"Likes geese" in conflict) == (True, True)
    assert ("Owes the miller" in page(table.player, wren), "Owes the miller" in page(table.other, wren)) == (
        True,
        False,
    )


@pytest.mark.parametrize("status", ["dead", "retired"])
def test_a_departed_character_is_readable_out_of_play_and_can_be_brought_back(table, status):
    wren, _odile = table.character(), table.character("Odile", table.other)
    table.player.post("set_status", wren, status=status)
    leaving = table.last_event
    assert "Make a new character" in page(table.player, wren)
    assert b"Wren" not in table.narrator.get("table_form", "rest").content
    assert table.player.post("do", wren, "roll", ability="vigour").status_code == 422
    table.narrator.post("undo", leaving.number)
    assert b"Wren" in table.narrator.get("table_form", "rest").content


def test_viewing_as_a_player_hides_secrets_and_changes_nothing(table):
    wren, _grix = table.character(), table.npc()

    def through_their_eyes(url):
        return url.replace(table.campaign.ref, f"{table.campaign.ref}~{table.player.seat.ref}")

    assert b"Grix" not in table.narrator.client.get(through_their_eyes(table.player.url("table"))).content
    assert (
        table.narrator.client.post(
            through_their_eyes(table.player.url("do", wren, "coins")), {"gain": 1}
        ).status_code
        == 403
    )
    assert table.other.client.get(through_their_eyes(table.player.url("table"))).status_code == 404


def test_a_stale_description_does_not_overwrite_a_newer_one(table):
    wren = table.character()
    form = opened(table.player.get("sheet_more", wren))
    table.narrator.post("describe", wren, **form | {"description": "Scarred"})
    assert "Scarred" in table.player.post("describe", wren, **form | {"description": "Tall"}).json()["reason"]
    table.player.post("describe", wren, **form | {"name": "Moss"})
    wren.refresh_from_db()
    assert (wren.name, wren.data["description"]) == ("Moss", "Scarred")
