import json

import pytest
from django.apps import apps
from django.core import serializers

from campaigns.core.kinds import thing_erased
from campaigns.models import Campaign, Event, Person, Seat, Thing
from tests.support.visitors import PASSWORD, Visitor, account, invite_path, private_note, reason


def stored():
    """Everything in the database, as text."""
    rows = (row for model in apps.get_models() for row in model.objects.all())
    return json.dumps(serializers.serialize("python", rows), default=str).lower()


@pytest.fixture
def erased():
    refs = []

    def note(thing, **details):
        refs.append(thing.ref)

    thing_erased.connect(note)
    yield refs
    thing_erased.disconnect(note)


def test_an_archived_campaign_is_read_only_until_brought_back(table):
    link = invite_path(table)
    assert table.player.post("archive").status_code == 403
    table.narrator.post("archive")
    assert "This campaign is archived" in table.player.get("table").text
    assert "archived" in reason(table.player.post("talk", text="Hello?"))
    assert Visitor().post(link, name="Ada").status_code == 404
    assert "Archived" in table.player.client.get("/").text
    table.narrator.post("reopen")
    assert table.player.post("talk", text="Hello!").status_code == 200
    assert Visitor().post(link, name="Ada").status_code == 200


def test_handing_over_swaps_the_roles(table):
    for nobody in (table.narrator.seat, table.outsider.seat, ""):
        assert table.narrator.post("hand_over_campaign", to=nobody).status_code == 422
    table.narrator.post("hand_over_campaign", to=table.player.seat)
    assert table.player.viewer.narrates
    assert table.narrator.viewer.seat.role == "player"


def test_deleting_a_campaign_needs_its_name_and_leaves_nothing(table, erased):
    wren, elsewhere = table.character(), table.outsider.seat.campaign
    table.player.post("talk", text="Wren waves")
    assert table.player.post("delete_campaign", name="The Salt Road").status_code == 403
    assert table.narrator.post("delete_campaign", name="").status_code == 422
    assert table.narrator.post("delete_campaign", name="the salt road", key="k")["HX-Redirect"] == "/"
    assert list(Campaign.objects.all()) == [elsewhere]
    assert table.outsider.log() == ["Xan takes a seat at the table."]
    assert erased == [wren.ref]
    assert "wren" not in stored()


def test_a_players_bin_holds_only_what_is_theirs(table):
    wren, moss, grix = table.character(), table.character("Moss", table.other), table.npc()
    for thing in (wren, moss, grix):
        table.narrator.post("bin_character", thing)
    listed = {
        name: [name in each.get("bin").text for each in (table.player, table.narrator)]
        for name in ("Wren", "Moss", "Grix")
    }
    assert listed == {"Wren": [True, True], "Moss": [False, True], "Grix": [False, True]}
    for route in ("restore_thing", "erase_thing"):
        assert table.player.post(route, moss).status_code == 404
    table.player.post("empty_bin", newest=table.campaign.version)
    assert set(Thing.objects.all()) == {moss, grix}


def test_restoring_tells_only_those_who_may_see_the_thing(table):
    wren, grix = table.character(), table.npc()
    for thing in (wren, grix):
        table.narrator.post("bin_character", thing)
        table.narrator.post("restore_thing", thing)
    assert table.player.get("sheet", wren).status_code == 200
    assert table.player.log()[-1] == "Wren comes back out of the bin."
    assert table.narrator.log()[-1] == "Grix comes back out of the bin."


def test_only_what_is_in_the_bin_can_be_erased(table):
    assert table.narrator.post("erase_thing", table.character()).status_code == 404


def test_emptying_spares_what_was_binned_after_the_page_was_drawn(table):
    wren, moss = table.character(), table.character("Moss")
    table.player.post("bin_character", wren)
    drawn = table.campaign.version
    table.player.post("bin_character", moss)
    table.narrator.post("empty_bin", newest=drawn)
    assert list(Thing.objects.all()) == [moss]


def test_erasing_takes_the_content_out_of_the_logs_changes(table, erased):
    wren = table.character()
    with table.player.writing() as write:
        thing = write.viewer.thing(wren.ref)
        write.update(thing, data={**thing.data, "notes": "marzipan"})
    table.player.post("bin_character", wren)
    binning = table.last_event
    table.player.post("erase_thing", wren)
    assert erased == [wren.ref]
    assert "marzipan" not in stored()
    assert "Someone goes in the bin." in table.player.log()
    assert table.narrator.post("undo", binning.number).status_code == 403


def test_a_narrator_cannot_reach_a_private_note_in_the_bin(table):
    note = private_note(table.player, "Marzipan", binned=True)
    assert "Marzipan" in table.player.get("bin").text
    assert "Marzipan" not in table.narrator.get("bin").text
    assert (
        "Marzipan"
        not in table.narrator.client.get(f"/c/{table.campaign.ref}~{table.player.seat.ref}/bin/").text
    )
    table.narrator.post("empty_bin", newest=table.campaign.version)
    assert table.player.post("restore_thing", note).status_code == 200
    assert len(table.narrator.log()) == 2


@pytest.mark.parametrize("by", ["player", "narrator"])
def test_a_redacted_message_is_gone_from_the_database(table, by):
    table.player.post("talk", text="Marzipan")
    number, button = table.last_event.number, "Erase message"
    assert button in getattr(table, by).get("log").text
    assert button not in table.other.get("log").text
    assert table.other.post("redact", number).status_code == 403
    getattr(table, by).post("redact", number)
    assert "marzipan" not in stored()
    assert "This message was erased" in table.other.get("log").text


def test_only_messages_that_one_can_read_can_be_redacted(table):
    table.player.post("talk", text="Psst", to=table.other.seat)
    assert table.narrator.post("redact", table.last_event.number).status_code == 404
    assert table.narrator.post("redact", 1).status_code == 404


def test_a_deleted_guest_leaves_their_entries_without_a_name(table, erased):
    guest = table.seat("Zebedee", "player")
    wren, note = table.character(member=guest), private_note(guest, "Marzipan")
    guest.post("talk", text="Farewell")
    guest.post("rename_seat", name="Zacharias")
    assert Visitor(guest.client).post("/account/delete/")["HX-Redirect"] == "/"
    assert not any(word in stored() for word in ("zebedee", "zacharias", "marzipan"))
    assert erased == [note.ref]
    assert "Farewell" in table.player.get("log").text
    assert table.narrator.get("sheet", wren).status_code == 200
    assert Visitor(guest.client).person is None


def test_a_lone_narrator_must_agree_to_lose_their_campaigns(table):
    account("Nia", table.narrator.person)
    nia = Visitor(table.narrator.client)
    assert "The Salt Road" in nia.get("/account/delete/").text
    assert "not your password" in reason(nia.post("/account/delete/", current="x", with_campaigns="on"))
    assert "The Salt Road" in reason(nia.post("/account/delete/", current=PASSWORD))
    assert Seat.objects.get(pk=table.narrator.seat.pk).name == "Nia"
    nia.post("/account/delete/", current=PASSWORD, with_campaigns="on")
    assert not Campaign.objects.exists()
    assert not Event.objects.exists()


def test_only_the_owner_deletes_others_and_nobody_deletes_the_owner(table):
    ola, owner = Visitor(), account("Ola", is_owner=True)
    ola.sign_in("Ola")
    path = f"/server/people/{table.player.person.ref}/delete/"
    assert Visitor(table.narrator.client).post(path).status_code == 403
    ola.post(path)
    assert "owner cannot be deleted" in reason(ola.post("/account/delete/", current=PASSWORD))
    assert set(Person.objects.all()) == {owner, table.narrator.person}


def test_erasing_a_character_takes_its_former_names_too(table):
    wren = table.character()
    table.player.post("describe", wren, name="Moss")
    table.player.post("undo", table.last_event.number)
    table.player.post("bin_character", wren)
    table.player.post("erase_thing", wren)
    assert "Someone is now called Someone." in table.player.log()
    assert "wren" not in stored()
    assert "moss" not in stored()
