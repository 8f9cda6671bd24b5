"""Makes a backup while play goes on."""

import os
import shutil
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from rules.errors import Refusal
from rushlight.backups import rows, schema
from rushlight.backups.manifest import MANIFEST, PICTURES, VERSION, Manifest, Table, table_file
from rushlight.config.folder import SECRET_FILE

UNFINISHED = ".unfinished"


def file_name(kind: str) -> str:
    return f"{kind}-{timezone.now():%Y-%m-%d-%H%M%S}.zip"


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


def save(path: Path, fill: Callable[[IO[bytes]], None] | None = None) -> None:
    """Write a backup, or whatever `fill` writes, for this user alone. It is named only once it is whole."""
    with refusing_disk_faults(path):
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=path.name, suffix=UNFINISHED)
        try:
            with os.fdopen(handle, "wb") as file:
                (fill or write)(file)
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


def write(file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        # Files have no snapshot. Two passes catch both a picture erased meanwhile and a new one.
        copied: set[str] = set()
        _copy_pictures(archive, copied)
        with snapshot():
            made, migrations = timezone.now(), schema.applied()
            tables = _copy_tables(archive, migrations)
        _copy_pictures(archive, copied)
        secret = settings.DATA_FOLDER / SECRET_FILE
        if (
            secret.exists()
        ):  # Without it nobody's cookie would be recognised, and guests would lose their seats.
            archive.writestr(SECRET_FILE, secret.read_bytes())
        manifest = Manifest(
            format="rushlight-backup",
            version=VERSION,
            made=made,
            migrations=migrations,
            tables=tables,
            pictures=len(copied),
        )
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read inside sees the database at one moment, and no writer waits."""
    if connection.in_atomic_block:  # The caller’s transaction decides what is seen.
        yield
        return
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock.
        try:
            yield
        finally:
            connection.connection.rollback()


def _copy_tables(archive: zipfile.ZipFile, migrations: list[schema.Migration]) -> dict[str, Table]:
    tables = {}
    for name, model in schema.models_after(migrations).items():
        count = 0
        with archive.open(table_file(name), "w", force_zip64=True) as entry:
            for line in rows.dump(model):
                entry.write(line)
                count += 1
        tables[name] = Table(columns=list(schema.columns(model)), rows=count)
    return tables


def _copy_pictures(archive: zipfile.ZipFile, copied: set[str]) -> None:
    for name in _stored_files(""):
        if name not in copied:
            # An entry made this way is not compressed, and pictures are compressed already.
            entry = zipfile.ZipInfo(PICTURES + name, time.localtime()[:6])
            with (
                suppress(FileNotFoundError),
                default_storage.open(name) as source,
                archive.open(entry, "w") as target,
            ):
                shutil.copyfileobj(source, target)
                copied.add(name)


def _stored_files(folder: str) -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (folder + name for name in files)
    for name in folders:
        yield from _stored_files(f"{folder}{name}/")
