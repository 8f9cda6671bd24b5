import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.models import LibraryTable, Thing
from campaigns.tables.storage import TABLE, table_of
from characters.scenes import scene_for
from tests.support.pasting import HX, form_in, paste
from tests.support.tables import Table

ROAD = "d6 Road\n1-3 2d4 wolves\n4-6 A <b>cart</b> & [[Traitors]]\n\nd2 Traitors\n1 the monk\n2 the cook"


def add(table, text=ROAD, **changes):
    response = paste(table.narrator.client, table.narrator.url("paste_tables"), text, **changes)
    assert "HX-Redirect" in response.headers, response.content
    return list(table.campaign.things.filter(kind=TABLE).order_by("pk"))


def edit(member, thing, **changes):
    form = form_in(member.get("edit_table", thing))
    return member.post("save_table", thing, **{**form, **changes})


def stored(thing):
    return table_of(Thing.objects.get(pk=thing.pk))


def test_a_preview_shows_chances_and_faults_and_saves_nothing(table):
    file = SimpleUploadedFile("Finds.csv", "Roll;Result\n1-3;Crème\n3-4;x<y".encode("cp1252"))
    html = table.narrator.post("paste_tables", file=file).content.decode()
    assert all(part in html for part in ('value="Finds"', "Crème", "x&lt;y", "75%", "3/4", "Row 2 overlaps"))
    assert not table.campaign.things.exists()


def test_saving_takes_the_ticks_and_names(table):
    (thing,) = add(table, "1. Ash\n3. Bog", **{"name.0": "Woods", "renumber.0": "on"})
    assert (thing.name, stored(thing).dice, thing.audience) == ("Woods", "1d2", "narrators")


def test_text_changed_since_its_preview_is_previewed_again(table):
    response = paste(table.narrator.client, table.narrator.url("paste_tables"), ROAD, digest="stale")
    assert b"changed since" in response.content
    assert not table.campaign.things.exists()


def test_a_loop_is_refused_by_name_and_nothing_is_saved(table):
    text = "# Inn\n- [[Cellar]]\n- a\n# Cellar\n- [[Inn]]\n- b"
    response = paste(table.narrator.client, table.narrator.url("paste_tables"), text)
    assert "Cellar → Inn → Cellar" in response.json()["reason"]
    assert not table.campaign.things.exists()


def test_an_open_roll_on_a_hidden_table_shows_the_result_and_no_name(table):
    road, _traitors = add(table)
    table.narrator.post("roll_table", road, faces=[5, 1])
    assert table.player.log()[-1] == "Nia rolls on a table. 1d6. The die shows 5. A cart & the monk."
    assert "Road" in table.narrator.log()[-1]
    table.narrator.post("undo", table.last_event.number)
    for route in ("random_tables", "log"):
        assert not re.search("(?<!Salt )Road|Traitors", table.player.get(route).content.decode())
    assert table.player.get("random_table", road).status_code == 404
    assert table.player.post("roll_table", road).status_code == 404


def test_players_roll_shared_tables_without_learning_of_hidden_ones(table):
    road, _traitors = add(table)
    table.narrator.post("share_table", road)
    html = table.player.get("random_table", road).content.decode()
    assert "[another table]" in html
    assert "Traitors" not in html
    table.player.post("roll_table", road, faces=[1, 3, 4], secret="on")
    assert (
        table.player.log()[-1]
        == "Pat rolls on Road. 1d6. The die shows 1. 7 wolves. The row reads: 2d4 wolves."
    )
    assert not any("wolves" in line for line in table.other.log())
    assert table.other.get("result_uses", table.last_event.number).status_code == 404
    assert table.spectator.post("roll_table", road).status_code == 403
    assert table.player.post("bin_table", road).status_code == 403
    assert list(scene_for(table.narrator.viewer).tables) == [road.ref]


def test_renaming_a_table_follows_into_its_callers_and_can_be_undone(table):
    road, traitors = add(table)
    assert edit(table.narrator, traitors, name="Spies", dice="", rows="x2: Al\nBo").status_code == 200
    assert (stored(traitors).dice, stored(road).rows[1].text) == ("1d3", "A cart & [[Spies]]")
    assert "“Road” calls" in table.narrator.post("bin_table", traitors).json()["reason"]
    table.narrator.post("undo", table.last_event.number)
    assert (stored(traitors).name, stored(road).rows[1].text) == ("Traitors", "A cart & [[Traitors]]")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"dice": "2d"}, "character"),
        ({"name": ""}, "Name"),
        ({"name": "road"}, "already"),
        ({"rows": ""}, "one row"),
        ({"rows": "[[Road]]"}, "loop"),
        ({"replaces": "nothing"}, "no such table"),
    ],
)
def test_a_bad_edit_is_refused(table, change, cause):
    _road, traitors = add(table)
    assert cause in edit(table.narrator, traitors, **{"rows": "Al", **change}).json()["reason"]
    assert stored(traitors) == table_of(traitors)


def test_an_overtaken_edit_shows_both_texts(table):
    road, _traitors = add(table)
    stale = form_in(table.narrator.get("edit_table", road))
    edit(table.narrator, road, rows="1-6: Theirs")
    html = table.narrator.post("save_table", road, **stale, rows="1-6: Mine").content.decode()
    assert "1-6: Theirs" in html
    assert "1-6: Mine" in html
    assert stored(road).rows[0].text == "Theirs"


def test_a_built_in_table_is_rolled_replaced_and_restored(db):
    table = Table("aasb")
    key, original = next(iter(table.campaign.game.tables.items()))
    assert table.player.post("roll_table", f"game-{key}").status_code == 200
    assert original.name in table.player.log()[-1]
    table.narrator.post("replace_table", f"game-{key}")
    own = table.campaign.things.get(kind=TABLE)
    edit(table.narrator, own, dice="", rows="Mine", replaces=key)
    assert scene_for(table.player.viewer).table(key).rows[0].text == "Mine"
    assert table.narrator.post("hide_table", own).status_code == 422
    table.narrator.post("bin_table", own)
    assert scene_for(table.player.viewer).table(key) == original


def test_tables_go_to_the_library_and_back_with_those_they_call(table):
    road, traitors = add(table)
    for _twice in range(2):
        table.narrator.post("table_to_library", road)
    assert sorted(map(str, LibraryTable.objects.all())) == ["Road", "Traitors"]
    edit(table.narrator, road, rows="1-6: Quiet")
    edit(table.narrator, traitors, rows="1-2: Nobody")
    table.narrator.post("tables_from_library", tables=LibraryTable.objects.get(data__name="Road"))
    assert stored(table.campaign.things.get(name="Road 2")).rows[1].text.endswith("[[Traitors 2]]")


def test_a_library_needs_no_campaign_and_is_its_owners_alone(table):
    client = table.outsider.client
    paste(client, reverse("paste_library_tables"), "# Woods\n1. Ash\n3. Ash")
    ref = LibraryTable.objects.get().ref

    def post(route, client=client, **data):
        return client.post(reverse(route, args=[ref]), data, headers=HX)

    assert b"Ash" in post("roll_library_table").content
    post("renumber_library_table")
    form = form_in(client.get(reverse("edit_library_table", args=[ref])))
    post("save_library_table", **form, rows="1-2: Elm")
    assert (form["dice"], LibraryTable.objects.get().table.rows[0].text) == ("1d2", "Elm")
    assert post("erase_library_table", table.narrator.client).status_code == 404
    assert table.narrator.post("tables_from_library", tables=ref).status_code == 404
    post("erase_library_table")
    assert not LibraryTable.objects.exists()


def test_a_result_becomes_an_npcs_detail_for_narrators_only(table):
    _road, traitors = add(table)
    grix = table.npc(revealed=True)
    table.narrator.post("roll_table", traitors, faces=[2], secret="on")
    assert b"the cook" in table.narrator.get("result_detail", table.last_event.number).content
    heard = table.player.log()
    for place in ("notes", "role"):
        table.narrator.post("add_npc_detail", npc=grix, place=place, text="the cook")
    grix.refresh_from_db()
    assert (grix.data["notes"], grix.data["persona"]["role"]) == ("the cook", "the cook")
    assert table.player.log() == heard


def test_loot_takes_from_a_shared_table_and_never_names_a_hidden_one(db):
    table = Table("adventure")
    wren = table.character()
    road, traitors = add(table)
    table.narrator.post("share_table", road)
    assert table.narrator.post("do", wren, "loot", tables=traitors).status_code == 422
    table.player.do(wren, "loot", tables=road, faces=[6])
    table.player.do(wren, "take_loot", faces=[2])
    assert table.sheet(wren).items[-1].name.endswith("cart & the cook")
    assert not any("Traitors" in line for line in table.player.log())


def test_a_result_opens_a_new_journal_page(table):
    (thing,) = add(table, "1. Old mill: rats & ruin\n2. Ford")
    table.narrator.post("roll_table", thing, faces=[1])
    uses = table.narrator.get("result_uses", table.last_event.number).content.decode()
    editor = table.narrator.client.get(unescape(re.search(r'href="([^"]*journal/new[^"]*)"', uses)[1]))
    assert b'value="Old mill"' in editor.content
    assert b"rats &amp; ruin" in editor.content


def test_a_library_table_comes_back_from_the_bin_even_if_its_name_is_taken(table):
    client = table.outsider.client
    paste(client, reverse("paste_library_tables"), "# Woods\n1. Ash\n2. Elm")
    ref = LibraryTable.objects.get().ref
    client.post(reverse("bin_library_table", args=[ref]), headers=HX)
    assert client.get(reverse("library_table", args=[ref])).status_code == 404
    assert "Restore Woods" in client.get(reverse("table_library")).text
    paste(client, reverse("paste_library_tables"), "# Woods\n1. Oak\n2. Yew")
    client.post(reverse("restore_library_table", args=[ref]), headers=HX)
    assert "Woods 2" in client.get(reverse("library_table", args=[ref])).text
