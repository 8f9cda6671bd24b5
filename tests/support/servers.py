"""The real server, in a process of its own, on the test database."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote

from django.conf import settings
from django.db import connection

ROOT = Path(__file__).resolve().parents[2]
# Plain http under a name that is not localhost, as on a home network: no secure-context features.
HOSTS = ("table.test", "moved.test")


class Listening:
    """Something on a loopback port that serves the site."""

    scheme = "http"
    port: int

    def url(self, path="/", host="127.0.0.1"):
        return f"{self.scheme}://{host}:{self.port}{path}"

    def socket(self, member, since=None, regions=(), **options):
        """The live feed, as a member's browser would open it."""
        from websockets.sync.client import connect

        query = "&".join([f"since={since or ''}", *(f"region={quote(region)}" for region in regions)])
        cookie = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={member.device}"}
        address = self.url(f"{member.url('live')}?{query}").replace("http", "ws", 1)
        return connect(address, additional_headers=cookie, proxy=None, **options)

    def client(self, member):
        """An HTTP client that posts as a member's browser would."""
        import httpx

        token = "x" * 32
        return httpx.Client(
            base_url=self.url(""),
            cookies={settings.SESSION_COOKIE_NAME: member.device, settings.CSRF_COOKIE_NAME: token},
            headers={"X-CSRFToken": token, "HX-Request": "true", "Origin": self.url("")},
            trust_env=False,
            verify=False,  # plain http or a self-signed certificate
            timeout=30,
        )


class Server(Listening):
    def __init__(self, folder=None, port=0, **env):
        """A SQLite data folder takes one server, so each gets its own unless told otherwise."""
        self.folder = folder or tempfile.mkdtemp(dir=settings.DATA_FOLDER)
        self.port, self.env = port, env
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()

    def restart(self, kill=False):
        self.stop(kill)
        self.start()

    def start(self):
        env = {**os.environ, "RUSHLIGHT_DATA": str(self.folder), "RUSHLIGHT_HOSTS": ",".join(HOSTS)}
        env["RUSHLIGHT_SECRET_KEY"] = settings.SECRET_KEY
        env["DJANGO_SETTINGS_MODULE"] = "tests.support.server_settings"
        env["TEST_DATABASE_NAME"] = connection.settings_dict["NAME"]
        self.errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.process = subprocess.Popen(
            [sys.executable, "-m", "rushlight", "serve", "--port", str(self.port)],
            cwd=ROOT,
            env=env | self.env,
            stdout=subprocess.PIPE,
            stderr=self.errors,
            text=True,
        )
        found = re.search(r"127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert found, self.stderr()
        self.port = self.port or int(found[1])

    def stderr(self):
        self.errors.seek(0)
        return self.errors.read()

    def stop(self, kill=False):
        self.process.kill() if kill else self.process.terminate()
        self.process.wait(10)
        self.process.stdout.close()


def messages(socket):
    while True:
        yield json.loads(socket.recv(timeout=15))


def heard_until(socket, number):
    """The log entries that arrive up to the event with this number, and the version reached."""
    entries, version = [], None
    for message in messages(socket):
        entries += message.get("entries", ())
        version = message.get("version", version)
        if entries and entries[-1]["number"] >= number:
            return SimpleNamespace(entries=entries, version=version)
    raise AssertionError
