"""The one data folder, and the secret that is kept in it."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs
lazy from filelock import FileLock

from rules.errors import Refusal

SECRET_FILE = "secret-key"
SHORTEST_SECRET = 50


def data_folder(chosen: str) -> Path:
    """The folder, made if need be and known to be writable."""
    folder = (
        Path(chosen).expanduser() if chosen else platformdirs.user_data_path("rushlight", appauthor=False)
    )
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Refusal(
            f"Cannot write to the data folder {folder} ({error.strerror}). "
            "Set RUSHLIGHT_DATA to a folder that you can write to."
        ) from error
    return folder.resolve()


def secret_key(folder: Path, chosen: str) -> str:
    """The secret from the environment, or else the folder's own, which is made on first use."""
    if chosen:
        if len(chosen) < SHORTEST_SECRET:
            raise Refusal(
                f"RUSHLIGHT_SECRET_KEY is too short. Use {SHORTEST_SECRET} or more random characters."
            )
        return chosen
    path = folder / SECRET_FILE
    try:
        if not path.exists():
            with FileLock(folder / "secret.lock"):
                if not path.exists():
                    write_private(path, secrets.token_urlsafe(SHORTEST_SECRET))
        return path.read_text(encoding="utf-8").strip()
    except OSError as error:
        raise Refusal(
            f"Cannot use {path} ({error.strerror}). Run Rushlight as the user who owns the data folder."
        ) from error


def write_private(path: Path, text: str) -> None:
    """Write a file that only this user can read, whole or not at all."""
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(text.encode())
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)
