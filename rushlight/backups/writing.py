"""Makes a backup while play goes on."""

import shutil
import time
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.files.storage import default_storage
from django.utils import timezone

from rushlight.backups import rows, schema
from rushlight.backups.manifest import MANIFEST, PICTURES, VERSION, Manifest, Table, table_file
from rushlight.config.folder import SECRET_FILE
from rushlight.database import snapshot
from rushlight.saving import save_file


def file_name(kind: str) -> str:
    return f"{kind}-{timezone.now():%Y-%m-%d-%H%M%S}.zip"


def save(path: Path) -> None:
    save_file(path, write)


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
        # Without it nobody's cookie would be recognised, and guests would lose their seats.
        if secret.exists():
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
