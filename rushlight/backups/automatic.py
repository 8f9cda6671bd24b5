"""The backups that Rushlight makes unasked, in the data folder, and their rotation."""

import logging
import threading
import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection

from rushlight.backups import schema, writing
from rushlight.saving import UNFINISHED, refusing_disk_faults

DAILY, BEFORE_UPGRADE, BEFORE_RESTORE = "daily", "before-upgrade", "before-restore"
KEPT = {DAILY: 7, BEFORE_UPGRADE: 3, BEFORE_RESTORE: 3}
DAY = 24 * 60 * 60

log = logging.getLogger(__name__)


def folder() -> Path:
    return Path(settings.DATA_FOLDER, "backups")


def made(kind: str = "*") -> list[Path]:
    """The newest first."""
    return sorted(
        folder().glob(f"{kind}-????-??-??-??????.zip"), key=lambda path: path.stat().st_mtime, reverse=True
    )


def new_path(kind: str) -> Path:
    with refusing_disk_faults(folder()):
        folder().mkdir(mode=0o700, exist_ok=True)
    while (path := folder() / writing.file_name(kind)).exists():
        time.sleep(0.1)  # Names go by the second.
    return path


def make(kind: str) -> Path:
    path = new_path(kind)
    writing.save(path)
    rotate(kind, spare=[path])
    return path


def rotate(kind: str, spare: list[Path]) -> None:
    for old in made(kind)[KEPT[kind] :]:
        if not any(map(old.samefile, spare)):
            old.unlink()


def make_daily_if_due() -> None:
    for leftover in folder().glob(f"*{UNFINISHED}"):
        with suppress(FileNotFoundError):
            if _age(leftover) > DAY / 24:
                leftover.unlink()
    if all(_age(path) >= DAY for path in made(DAILY)) and schema.holds_data():
        make(DAILY)


def start_daily() -> None:
    """On PostgreSQL, several servers may share the database, and its backups are its keeper's to schedule."""
    if connection.vendor == "sqlite":
        threading.Thread(target=_keep_making_daily, name="daily backup", daemon=True).start()


def _keep_making_daily() -> None:
    while True:
        try:
            make_daily_if_due()
        except Exception:
            log.exception("The daily backup failed, and will be tried again.")
        finally:
            connection.close()
        time.sleep(10 * 60)  # Short naps, because the clock of a sleep stops while a laptop is shut.


def _age(path: Path) -> float:
    return abs(time.time() - path.stat().st_mtime)
