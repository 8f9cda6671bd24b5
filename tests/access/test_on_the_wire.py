"""What only the real server and a real browser can show."""

import os
import socket
import subprocess
import sys
from datetime import UTC, datetime

from playwright.sync_api import expect

from campaigns.accounts.throttle import MOST_TRIES
from tests.support.servers import ROOT, Server
from tests.support.visitors import invite_path


def test_djangos_deployment_check_is_clean_under_https(tmp_path):
    env = {**os.environ, "RUSHLIGHT_URL": "https://games.example.org", "RUSHLIGHT_DATA": str(tmp_path)}
    command = [
        "manage.py",
        "check",
        "--deploy",
        "--fail-level",
        "WARNING",
        "--settings",
        "rushlight.settings",
    ]
    done = subprocess.run([sys.executable, *command], cwd=ROOT, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_request_cannot_choose_a_codec(server, table):
    """UTF-7 can spell a lone surrogate, which no database stores, and "hex" is not for text at all."""
    part = '--b\r\nContent-Disposition: form-data; name="text"{}\r\n\r\n+2AA- \\ud800\r\n--b--\r\n'
    with server.client(table.player) as client:
        for codec in ("utf-7", "unicode_escape", "hex", "undefined"):
            kind = {"Content-Type": f"multipart/form-data; charset={codec}; boundary=b; a*={codec}''%41"}
            read = client.get(table.player.url("log"), params={"about": "+2AA- \\ud800"}, headers=kind)
            said = client.post(table.player.url("talk"), content=part.format(""), headers=kind)
            named = part.format(f"; filename*={codec}''%41")
            sent = client.post(table.player.url("talk"), content=named, headers=kind)
            assert (read.status_code, said.status_code, sent.status_code // 100) == (404, 200, 4)
    assert table.player.log()[-1] == "+2AA- \\ud800."


def test_a_nul_in_a_header_reaches_no_view(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=15) as line:
        line.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\nUser-Agent: a\0b\r\n\r\n")
        assert line.recv(100).startswith(b"HTTP/1.1 400")


def test_behind_a_proxy_each_client_has_its_own_throttle_and_no_token_is_logged(transactional_db, table):
    invite = invite_path(table)
    with Server(RUSHLIGHT_PROXIES="127.0.0.1") as server, server.client(table.outsider) as client:

        def too_many(forwarded):
            return "too many" in client.post(invite, headers={"X-Forwarded-For": forwarded}).text

        # The proxy adds the last address. Whatever comes before it is the client's own claim.
        tries = [too_many(f"198.51.100.{number}, 192.0.2.1") for number in range(MOST_TRIES + 1)]
        assert (tries.index(True), too_many("192.0.2.2")) == (MOST_TRIES, False)
        assert client.get(invite).headers["Referrer-Policy"] == "strict-origin"
        client.post(invite, headers={"X-CSRFToken": "wrong", "Referer": server.url(invite)})
        client.post(invite, headers={"Origin": "http://moved.test"})
        client.get(invite, headers={"Host": "unknown.test"})
        client.get(invite.rstrip("/"))
        assert "Forbidden" in server.stderr()
        assert invite.split("/")[2] not in server.stderr()


def test_nothing_typed_is_lost_to_other_peoples_play_and_no_devices_clock_orders_the_log(table, visit):
    wren, ash = table.character(), table.character("Ash", table.other)
    phone = visit(table.player, "sheet", wren, laptop=True)
    talk, log = phone.get_by_label("Table talk"), phone.locator(".log .entry")
    talk.fill("Half a thou")
    table.other.do(ash, "roll", ability="cunning")
    expect(log.first).to_contain_text("Ash")
    expect(talk).to_have_value("Half a thou")
    expect(talk).to_be_focused()

    phone.locator(f'[hx-get="{table.player.url("sheet_more", wren)}"]').click()
    name, seen = phone.locator("#panel [name=name]"), phone.locator("#panel [name=description]")
    seen.fill("Tall, and")
    name.fill("Wren the Bold")
    table.narrator.do(wren, "coins", gain=7)
    expect(log.first).to_contain_text("7")
    expect(seen).to_have_value("Tall, and")
    name.press("Enter")
    expect(log.first).to_contain_text("Wren the Bold")
    wren.refresh_from_db()
    assert (wren.name, wren.data["description"]) == ("Wren the Bold", "Tall, and")

    phone.clock.set_fixed_time(datetime(2001, 1, 1, tzinfo=UTC))
    table.other.post("talk", text="Earlier")
    talk.press("Enter")
    expect(log.first).to_contain_text("Half a thou")
    expect(log.nth(1)).to_contain_text("Earlier")
