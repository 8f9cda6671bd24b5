"""Writes a backup or an export to disk, whole or not at all."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.utils.translation import gettext as _

from rules.errors import Refusal

UNFINISHED = ".unfinished"


def destination(path: Path, name: str, *, overwrite: bool) -> Path:
    """Where a command is to write: the file that was named, or `name` in the folder that was."""
    with refusing_disk_faults(path):
        if path.is_dir():
            path /= name
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} is not an ordinary file. Choose another name.")
        if path.exists() and not overwrite:
            raise Refusal(f"{path} exists. Choose another name, or add --overwrite.")
    return path


def save_file(path: Path, fill: Callable[[IO[bytes]], None]) -> None:
    """Only this user can read it. It is named only once it is whole."""
    with refusing_disk_faults(path):
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=path.name, suffix=UNFINISHED)
        try:
            with os.fdopen(handle, "wb") as file:
                fill(file)
                file.flush()
                os.fsync(handle)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)


@contextmanager
def refusing_disk_faults(place: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = _("Cannot write to %(place)s (%(cause)s).")
        raise Refusal(reason % {"place": place, "cause": error.strerror or error}) from error
