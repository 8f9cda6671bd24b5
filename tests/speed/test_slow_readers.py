import socket as sockets
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from tests.support.servers import heard_until, messages
from tests.support.tables import Table


def test_a_socket_that_stops_reading_is_dropped_and_catches_up_later(server):
    table = Table()
    wren = table.character()
    with table.player.writing() as write:  # each push of this sheet is 300 KB
        write.update(wren, undoable=False, data={**wren.data, "notes": '"' * 50_000})
    since, first = table.campaign.version, table.campaign.last_event + 1
    narrow = sockets.create_connection(("127.0.0.1", server.port))
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 2**16)
    stalling = {"regions": [f"sheet:{wren.ref}"], "sock": narrow, "max_queue": 1, "max_size": None}
    with (
        server.socket(table.player, since, **stalling) as stalled,
        server.socket(table.narrator, since, max_queue=None) as reading,
        server.client(table.player) as client,
    ):
        rosters = (message["here"] for message in messages(reading) if "here" in message)
        assert any(len(here) == 2 for here in rosters)
        for _tap in range(60):
            assert client.post(table.player.url("do", wren, "coins"), data={"gain": 1}).status_code == 200
        assert next(rosters) == [table.narrator.seat.ref]
        heard = []
        with suppress(ConnectionClosed):
            for message in messages(stalled):
                heard += [entry["number"] for entry in message.get("entries", ())]
                since = message.get("version", since)
    last = table.campaign.last_event
    assert last not in heard
    with server.socket(table.player, since) as again:
        later = [entry["number"] for entry in heard_until(again, last).entries]
    assert list(dict.fromkeys([*heard, *later])) == list(range(first, last + 1))
