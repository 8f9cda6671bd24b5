"""From an open site to a serving one."""

import ctypes
import gc
import os
import platform
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.db import connections
from django.urls import get_resolver

from campaigns.accounts.owner import owner_path
from campaigns.hosting import phones
from campaigns.hosting.addresses import lan_addresses
from campaigns.hosting.signals import serving
from rushlight import database
from rushlight.backups import automatic
from rushlight.config import static
from rushlight.server.exclusive import only_server
from rushlight.server.listening import Server, listen
lazy from rushlight.demo import fill
lazy from rushlight.server.application import (
    Site,  # It reads the static files, so it waits until they are built.
)

M_ARENA_MAX = -8  # from malloc.h


def serve(*, port: int, lan: bool, demo: bool, browser: bool, tidy: Callable[[], None]) -> None:
    """Serve until told to stop. `tidy` runs if the process has to end without unwinding."""
    lan = lan or phones.remembered_open()
    fix = "Use that server or stop it, or set RUSHLIGHT_DATA to another folder."
    with only_server(fix), listen(port, lan=lan) as listener:
        port = listener.getsockname()[1]
        _prepare()
        base = local_base(port)
        lines, first_page = _demo_links(base) if demo else _owner_link(base)
        lines.insert(0, f"Rushlight is running at {base}/ (Ctrl-C stops it)")
        if lan and not settings.PUBLIC_URL:
            lines[1:1] = [f"On this network: http://{address.ip}:{port}/" for address in lan_addresses()]

        def ready() -> None:
            print(*lines, sep="\n", flush=True)
            if not demo:
                automatic.start_daily()
            if browser:
                threading.Thread(target=webbrowser.open, args=(first_page,), daemon=True).start()

        def give_up() -> None:
            tidy()
            os._exit(0)

        phones.door = server = Server(Site(), listener, ready=ready, give_up=give_up)
        connections.close_all()
        # What is loaded by now lives for good, so the collector need not keep looking at it.
        gc.collect()
        gc.freeze()
        # With 2,000 sockets open, a full collection stops play for a tenth of a second.
        gc.set_threshold(700, 10, 100)
        # A quick view gives up the interpreter at each query, and waits this long to get it from a slow one.
        sys.setswitchinterval(0.001)
        server.run()


def local_base(port: int) -> str:
    return settings.PUBLIC_URL or f"http://127.0.0.1:{port}"


def _prepare() -> None:
    _share_one_heap()
    database.bring_up_to_date()
    static.collect_in_turn()
    get_resolver().reverse_dict  # noqa: B018 (imports every view now, rather than under the first request)
    serving.send(sender=None)
    _allow_many_sockets()


def _owner_link(base: str) -> tuple[list[str], str]:
    path = owner_path()
    if path is None:
        return [], f"{base}/"
    return [f"Open this link to become its owner: {base}{path}"], f"{base}{path}"


def _demo_links(base: str) -> tuple[list[str], str]:
    links = fill()
    lines = [f"{game} {role} {base}{path}" for game, role, path in links]
    return ["This is a demo: everything in it is thrown away when it stops.", *lines], f"{base}{links[0][2]}"


def _allow_many_sockets() -> None:
    """Many systems start a process with room for only 256 or 1,024 open files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10240)), hard))


def _share_one_heap() -> None:
    """glibc gives each thread a heap of its own, which only wastes room where threads run in turn."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
