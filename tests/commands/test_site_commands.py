"""The command line, in processes of its own."""

import os
import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from rules.errors import Refusal
from rushlight.backups import writing
from rushlight.server.listening import listen
from tests.support.servers import ROOT
from tests.support.tables import Table


@pytest.fixture
def env(tmp_path):
    ours = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")
    return {k: v for k, v in os.environ.items() if k not in ours} | {"RUSHLIGHT_DATA": str(tmp_path / "data")}


def run(env, *words):
    return subprocess.run(
        [sys.executable, *words], cwd=ROOT, env=env, capture_output=True, text=True, timeout=60
    )


def refusal(env, *words):
    done = run(env, "-m", "rushlight", *words)
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


def test_rolling_needs_no_django(env):
    done = run(env, "-X", "importtime", "manage.py", "roll", "1d1+2")
    assert "3" in done.stdout
    assert not re.search(r"\| +django$", done.stderr, re.MULTILINE)


def test_unusable_data_folder_is_one_line(env, tmp_path):
    (tmp_path / "data").touch()
    assert "Set RUSHLIGHT_DATA" in refusal(env)


def test_unreachable_database_is_one_line_without_the_password(env):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        line = refusal(env | {"DATABASE_URL": f"postgres://a:hunter2@127.0.0.1:{closed.getsockname()[1]}/b"})
    assert "PostgreSQL is running" in line
    assert "hunter2" not in line


def test_busy_port_names_the_fix():
    with listen(0, lan=False) as first, pytest.raises(Refusal, match="--port"):
        listen(first.getsockname()[1], lan=False)


def test_backup_moves_to_a_new_sqlite_server_where_players_are_still_signed_in(
    env, tmp_path, transactional_db, settings
):
    table, backup = Table(), tmp_path / "backup.zip"
    sheet, cookies = (
        table.player.url("sheet", table.character("Wren")),
        {settings.SESSION_COOKIE_NAME: table.player.device},
    )
    writing.save(backup)
    assert "Restored" in run(env, "-m", "rushlight", "restore", str(backup)).stdout

    command = [sys.executable, "manage.py", "runserver", "0"]
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            base = re.search(r"http://\S+(?=/)", server.stdout.readline())[0]
            assert f"{base}/owner/" in server.stdout.readline()
            with httpx.Client(base_url=base, cookies=cookies, trust_env=False, verify=False) as web:
                page = web.get(sheet)
                assert "Wren" in page.text
                styles = web.get(re.search(r"/static/site\.\w+\.css", page.text)[0])
                assert "immutable" in styles.headers["Cache-Control"]
                assert styles.headers["Content-Encoding"] == "br"
                assert web.get("/legal/", headers={"Host": "rebound.example"}).status_code == 400
                assert web.get("/healthz", headers={"Host": "rebound.example"}).text == "ok\n"
            assert "already running" in refusal(env, "--port", "0")
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0
