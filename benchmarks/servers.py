"""The processes being timed, on loopback and on data that is thrown away."""

import asyncio
import json
import os
import re
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.client import HOST, Browser

ROOT = Path(__file__).resolve().parents[1]
Seat = dict[str, str]


@dataclass
class Server:
    pid: int
    port: int

    @property
    def megabytes(self) -> float:
        """Resident memory."""
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])) * 1024 / 1e6


@contextmanager
def _running(arguments: list[str], env: dict[str, str]) -> Iterator[tuple[int, str]]:
    """A Python process, and the first line that it prints."""
    command = [sys.executable, *arguments]
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.pid, process.stdout.readline().strip()
        finally:
            process.kill()


@dataclass
class Site:
    """A data folder and its database, with every other setting at its default."""

    env: dict[str, str]

    @property
    def folder(self) -> Path:
        return Path(self.env["RUSHLIGHT_DATA"])

    def seed(self, *orders: str) -> dict[str, list[list[Seat]]]:
        command = [sys.executable, "-m", "benchmarks.seeding", *orders]
        return dict(
            json.loads(subprocess.check_output(command, cwd=ROOT, env=self.env, timeout=120 * len(orders)))
        )

    async def backed_up(self) -> None:
        """On SQLite a new server first makes its daily backup, which slows everything for some seconds."""
        while "DATABASE_URL" not in self.env and not any(self.folder.glob("backups/daily-*.zip")):
            await asyncio.sleep(0.2)

    @contextmanager
    def serving(self) -> Iterator[Server]:
        with _running(["-m", "rushlight", "serve", "--port", "0", "--no-browser"], self.env) as (pid, line):
            if not (port := re.search(r"127\.0\.0\.1:(\d+)", line)):
                raise RuntimeError("The server did not start.")
            yield Server(pid, int(port[1]))


@contextmanager
def _scratch_database(url: str) -> Iterator[str]:
    import psycopg

    name = f"rushlight_bench_{secrets.token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as database:
        database.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            database.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def new_site(postgresql: str = "") -> Iterator[Site]:
    """On SQLite, or in a new database beside the one that `postgresql` names, which is left alone."""
    ours = ("RUSHLIGHT_", "DATABASE_URL", "DJANGO_")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    with ExitStack() as stack:
        env["RUSHLIGHT_DATA"] = stack.enter_context(tempfile.TemporaryDirectory(prefix="rushlight-bench-"))
        if postgresql:
            env["DATABASE_URL"] = stack.enter_context(_scratch_database(postgresql))
        yield Site(env)


@contextmanager
def yardstick() -> Iterator[Browser]:
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]
    with (
        tempfile.TemporaryDirectory(prefix="rushlight-bench-") as folder,
        _running(["-m", "benchmarks.yardstick", str(port)], {**os.environ, "TMPDIR": folder}) as (
            _pid,
            cookie,
        ),
    ):
        for _attempt in range(100):
            with suppress(OSError), socket.create_connection((HOST, port)):
                break
            time.sleep(0.1)
        yield Browser(port, cookie)
