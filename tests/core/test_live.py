"""The live feed, through real sockets on the real server."""

import re
from types import SimpleNamespace

import pytest
from django.db import connection
from websockets.exceptions import ConnectionClosed

from campaigns.models import Device, Seat
from tests.support.servers import Server, heard_until, messages
from tests.support.tables import Table

RIGHTS_CHANGED = 4403


def talk_heard(socket, table):
    heard = heard_until(socket, table.campaign.last_event)
    return re.findall(r"<p>(say \w+)</p>", "".join(entry["html"] for entry in heard.entries)), heard.version


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        list(messages(socket))
    return closed.value.rcvd.code


def say(server, member, *texts, **options):
    with server.client(member) as client:
        for text in texts:
            assert client.post(member.url("talk"), data={"text": f"say {text}", **options}).status_code == 200


def test_a_dropped_socket_gets_each_missed_event_once_and_in_order(server):
    table = Table()
    with server.socket(table.player, since=table.campaign.version) as socket:
        say(server, table.narrator, 0, 1)
        before, version = talk_heard(socket, table)
    say(server, table.narrator, *range(2, 12))
    with server.socket(table.player, since=version) as socket:
        say(server, table.narrator, *range(12, 20))
        after, _version = talk_heard(socket, table)
    assert before + after == [f"say {number}" for number in range(20)]


def test_a_socket_hears_neither_whispers_nor_other_campaigns(server):
    table = Table()
    with server.socket(table.player, since=table.campaign.version) as socket:
        say(server, table.narrator, "whispered", to=table.other.seat.ref)
        say(server, table.outsider, "elsewhere")
        say(server, table.narrator, "aloud")
        assert talk_heard(socket, table)[0] == ["say aloud"]


def test_a_socket_cannot_ask_for_a_hidden_sheet(server):
    table = Table()
    since, grix = table.campaign.version, table.npc()
    with server.socket(
        table.player, since=since, regions=[f"sheet:{grix.ref}", f"sheet_head:{grix.ref}"]
    ) as socket:
        regions = next(message["regions"] for message in messages(socket) if "regions" in message)
    assert all("no longer here" in html for html in regions.values())


def test_sockets_close_on_removal_change_of_role_and_sign_out(server):
    table = Table()
    members = table.player, table.other, table.spectator
    with (
        server.socket(members[0]) as removed,
        server.socket(members[1]) as demoted,
        server.socket(members[2]) as signed_out,
    ):
        for socket in (removed, demoted, signed_out):
            next(messages(socket))
        Device.objects.filter(person=table.spectator.person).delete()
        with table.narrator.writing() as write:
            for member, change in zip(members, ({"left": True}, {"role": "spectator"}), strict=False):
                Seat.objects.filter(pk=member.seat.pk).update(**change)
                write.save_seat(Seat.objects.get(pk=member.seat.pk))
        say(server, table.narrator, "after")
        assert [close_code(socket) for socket in (removed, demoted, signed_out)] == [RIGHTS_CHANGED] * 3


def test_viewing_as_a_seat_hears_what_it_would_until_it_is_removed(server):
    table = Table()
    narrator = table.narrator
    through = SimpleNamespace(
        device=narrator.device,
        url=lambda route: narrator.url(route).replace("/live/", f"~{table.player.seat.ref}/live/"),
    )
    with server.socket(through) as socket:
        next(messages(socket))
        say(server, narrator, "hush", to=table.other.seat.ref)
        say(server, narrator, "aloud")
        assert talk_heard(socket, table)[0] == ["say aloud"]
        narrator.post("remove_seat", table.player.seat)
        assert close_code(socket) == RIGHTS_CHANGED


def test_another_sites_page_cannot_open_the_feed(server):
    with server.socket(Table().player, origin="http://elsewhere.test") as socket:
        assert close_code(socket) == RIGHTS_CHANGED


def test_everyone_is_told_who_is_connected(server):
    table = Table()
    with server.socket(table.narrator) as watching:
        rosters = (set(message["here"]) for message in messages(watching) if "here" in message)
        assert next(rosters) == {table.narrator.seat.ref}
        with server.socket(table.player):
            assert next(rosters) == {table.narrator.seat.ref, table.player.seat.ref}
        assert next(rosters) == {table.narrator.seat.ref}


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite is served by one process")
def test_two_processes_deliver_each_others_rolls_and_presence(server):
    table = Table()
    wren = table.character()
    with Server() as second, server.socket(table.narrator) as here, second.socket(table.player) as there:
        for socket in (here, there):
            assert any(len(message.get("here", ())) == 2 for message in messages(socket))
        for posted_to, socket, ability in ((server, there, "Vigour"), (second, here, "Cunning")):
            with posted_to.client(table.player) as client:
                client.post(table.player.url("do", wren, "roll"), data={"ability": ability.lower()})
            assert any(f"Wren rolls {ability}" in str(message) for message in messages(socket))


def test_a_page_that_is_ahead_of_the_database_is_told_to_reload(server):
    table = Table()
    with server.socket(table.player, since=table.campaign.version + 1) as socket:
        assert {"reload": True} in messages(socket)
