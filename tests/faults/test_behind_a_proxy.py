"""deploy/nginx.conf, in front of real servers."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest
from django.db import connection
from websockets.exceptions import WebSocketException

from tests.support.servers import ROOT, Listening, Server, messages
from tests.support.tables import Table
from tests.support.tappers import Tappers

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
pytestmark = pytest.mark.skipif(
    not NGINX and os.environ.get("CI") != "true", reason="needs nginx: apt install nginx"
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Proxy(Listening):
    scheme = "https"

    def __init__(self, folder, stack, processes):
        self.port = free_port()
        self.servers = [
            stack.enter_context(Server(port=free_port(), RUSHLIGHT_URL=self.url("")))
            for _process in range(processes)
        ]
        certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
        certificate += " -keyout privkey.pem -out fullchain.pem"
        subprocess.run(["openssl", *certificate.split()], cwd=folder, check=True, capture_output=True)
        site = (ROOT / "deploy" / "nginx.conf").read_text()
        ports = iter(server.port for server in self.servers)
        site = re.sub(
            r"server 127.0.0.1:800\d(.*)",
            lambda line: f"server 127.0.0.1:{port}{line[1]}" if (port := next(ports, None)) else "",
            site,
        )
        site = re.sub(r"/etc/letsencrypt/live/[^/]+|/var/log/nginx", str(folder), site)
        site = site.replace("listen 443", f"listen 127.0.0.1:{self.port}").replace(
            "listen 80", f"listen 127.0.0.1:{free_port()}"
        )
        temporary = "".join(
            f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {temporary} {site} }}"
        )
        process = subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"])
        stack.callback(process.wait)
        stack.callback(process.terminate)
        while not (folder / "pid").exists():
            assert process.poll() is None
            time.sleep(0.02)


def follow(proxy, member, version):
    """The event numbers that a phone hears up to "goodnight", reconnecting as the script does."""
    unchecked = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE
    heard, deadline = [], time.monotonic() + 90
    while time.monotonic() < deadline:
        with (
            suppress(WebSocketException, OSError),
            proxy.socket(member, since=version, ssl=unchecked, origin=proxy.url("")) as feed,
        ):
            for message in messages(feed):
                heard += [entry["number"] for entry in message.get("entries", ())]
                version = message.get("version", version)
                if "goodnight" in str(message):
                    return heard
        time.sleep(0.1)
    raise AssertionError


def test_processes_restart_in_turn_during_play_with_nothing_lost(transactional_db, tmp_path):
    table = Table()
    wren, since = table.character(), table.campaign.last_event
    assert table.narrator.device
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        proxy = Proxy(tmp_path, stack, processes=2 if connection.vendor == "postgresql" else 1)
        phone = pool.submit(follow, proxy, table.narrator, table.campaign.version)
        with Tappers(proxy, table, wren, count=2) as tappers:
            for server in proxy.servers:
                tappers.wait_for_more()
                server.restart()
            tappers.wait_for_more()
        tappers.assert_each_happened_once(table, wren, since)
        with proxy.client(table.player) as client:
            page = client.get(table.player.url("table"))
            assert "max-age" in page.headers["Strict-Transport-Security"]
            assert client.post(table.player.url("talk"), data={"text": "goodnight"}).status_code == 200
        assert phone.result() == list(range(since + 1, table.campaign.last_event + 1))
    assert table.campaign.ref not in (tmp_path / "rushlight.log").read_text()
