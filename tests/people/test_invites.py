import pytest

from campaigns.accounts import throttle
from campaigns.models import Person, Seat
from tests.support.visitors import Visitor, invite_path, reason


def test_a_name_and_one_tap_lead_to_making_a_character(table):
    ada = Visitor()
    page = ada.get(invite_path(table))
    assert "The Salt Road" in page.text
    assert page["Referrer-Policy"] == "strict-origin"
    assert not Person.objects.filter(name="Ada").exists()
    joined = ada.post(invite_path(table), name="  Ada  <b> ")
    assert joined["HX-Redirect"] == table.player.url("new_character")
    assert ada.person.is_guest
    assert ada.can_open(table, "new_character")
    assert table.player.log()[-1] == "Ada <b> takes a seat at the table."
    assert "Ada &lt;b&gt;" in table.narrator.get("people").text


def test_the_spectators_link_seats_a_spectator(table):
    sam = Visitor()
    sam.post(invite_path(table, "spectator"), name="Sam", role="narrator")
    assert sam.person.seats.get().role == "spectator"
    assert sam.get(table.player.url("arrive")).url == table.player.url("table")


def test_someone_signed_in_joins_as_themselves(table):
    xan = Visitor(table.outsider.client)
    assert 'value="Xan"' in xan.get(invite_path(table)).text
    xan.post(invite_path(table), name="Xan")
    assert table.outsider.person.seats.count() == 2


def test_a_member_following_even_an_old_link_reaches_their_sheet(table):
    wren, old = table.character(), invite_path(table)
    table.narrator.post("replace_invite", role="player")
    assert table.player.client.get(old, follow=True).request["PATH_INFO"] == table.player.url("sheet", wren)


@pytest.mark.parametrize("name", ["", " \u200b ", "x" * 61, "PAT"])
def test_a_bad_or_taken_name_is_refused_and_makes_nobody(table, name):
    assert Visitor().post(invite_path(table), name=name).json()["field"] == "name"
    assert Person.objects.count() == 2


@pytest.mark.parametrize("route", ["replace_invite", "close_invite"])
def test_a_replaced_or_closed_link_stops_working(table, route):
    old, watching = invite_path(table), invite_path(table, "spectator")
    assert table.player.post(route, role="player").status_code == 403
    table.narrator.post(route, role="player")
    assert "closed or replaced" in reason(Visitor().post(old, name="Ada"))
    assert Visitor().get(watching).status_code == 200
    assert old not in table.narrator.get("invite").text
    table.narrator.post("replace_invite", role="player")
    assert invite_path(table) != old
    assert Visitor().get(invite_path(table)).status_code == 200


def test_a_campaigns_address_is_not_an_invite(table):
    assert Visitor().get(f"/join/{table.campaign.ref}/").status_code == 404


@pytest.mark.parametrize("route", ["invite", "invite_card"])
def test_only_narrators_see_the_link_and_its_code(table, route):
    page = table.narrator.get(route).text
    assert invite_path(table) in page
    assert 'class="qr"' in page
    assert table.player.get(route).status_code == 403


def test_joining_is_limited_for_each_address(table, monkeypatch):
    monkeypatch.setattr(throttle, "MOST_TRIES", 2)
    replies = [Visitor().post(invite_path(table), name=name) for name in "ABC"]
    assert "too many tries" in reason(replies[2])
    assert Visitor(address="192.168.1.21").post(invite_path(table), name="D").status_code == 200
    assert Seat.objects.count() == 5
