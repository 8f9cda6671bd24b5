"""Puts a backup in place of what the server holds: all of it, or nothing."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.exceptions import SuspiciousFileOperation, ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import Error, connection, transaction

from campaigns.core.models import Campaign
from campaigns.live.updates import RESTORED
from campaigns.search.fulltext import install_index
from campaigns.seats.membership import writing_unseated
from rules.errors import Refusal
from rushlight.archives import MEGABYTE, Archive, Limits
from rushlight.backups import automatic, rows, schema, writing
from rushlight.backups.manifest import MANIFEST, PICTURES, VERSION, Manifest, table_file
from rushlight.config.folder import SECRET_FILE, SHORTEST_SECRET, write_private
from rushlight.server.spool import scratch_file

LIMITS = Limits(entries=1_000_000, unpacked=200 * 1024 * MEGABYTE)
LONGEST_ROW = 64 * MEGABYTE
FAULTS = (
    Error,
    ValidationError,
    SuspiciousFileOperation,
    ValueError,
    TypeError,
    OverflowError,
    RecursionError,
    OSError,
)


def restore(path: Path, *, overwrite: bool) -> tuple[Manifest, Path | None]:
    """Returns what was restored, and where the data that it replaced has been kept."""
    with Archive(path, LIMITS) as archive:
        manifest, secret = _manifest(archive), _secret(archive)
        _check_whole(archive, manifest)
        kept = None
        if schema.holds_data():
            if not overwrite:
                raise Refusal(
                    "This server already has data. Add --overwrite to replace it (a backup is made first), "
                    "or restore into an empty RUSHLIGHT_DATA or DATABASE_URL."
                )
            kept = automatic.new_path(automatic.BEFORE_RESTORE)
            writing.save(kept)
        present = {name for name in _pictures(archive) if default_storage.exists(name)}
        with _all_or_nothing(kept) as added:
            _load_tables(archive, manifest)
            for name in _pictures(archive):
                if name not in present:
                    added.append(name)
                    _save_picture(archive, name)
        for name in present:
            _replace_if_different(archive, name)
    if kept:
        automatic.rotate(automatic.BEFORE_RESTORE, spare=[kept, path])
    if secret:
        write_private(settings.DATA_FOLDER / SECRET_FILE, secret)
    return manifest, kept


def reload_open_pages() -> None:
    """They show play that the backup lacks. It needs today's tables, so call it after migrating."""
    for campaign in Campaign.objects.all():
        with writing_unseated(campaign, archived_too=True) as write:
            write.touch(RESTORED)


def _manifest(archive: Archive) -> Manifest:
    if MANIFEST not in archive:
        raise Refusal("That zip is not a backup. If it is a campaign's export, use `rushlight import`.")
    text = archive.read(MANIFEST)
    newer = Refusal("That backup was made by a newer Rushlight. Upgrade this one, then restore it.")
    try:
        if json.loads(text)["version"] > VERSION:
            raise newer
        manifest = Manifest.model_validate_json(text)
    except Refusal:
        raise
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise _damaged(f"{MANIFEST} cannot be read") from error
    if schema.unknown(manifest.migrations):
        raise newer
    return manifest


def _secret(archive: Archive) -> str:
    if SECRET_FILE not in archive:
        return ""
    secret = archive.read(SECRET_FILE, 4096)
    if len(secret.strip()) < SHORTEST_SECRET or not secret.isascii():
        raise _damaged(f"{SECRET_FILE} is not a secret")
    return secret.decode()


def _check_whole(archive: Archive, manifest: Manifest) -> None:
    expected = {
        name: set(schema.columns(model)) for name, model in schema.models_after(manifest.migrations).items()
    }
    if not expected or expected != {name: set(table.columns) for name, table in manifest.tables.items()}:
        raise _damaged("its tables are not those of its version")
    if len(_pictures(archive)) != manifest.pictures:
        raise _damaged("some of its pictures are missing")
    for name, table in manifest.tables.items():
        if sum(chunk.count(b"\n") for chunk in archive.chunks(table_file(name))) != table.rows:
            raise _damaged(f"rows are missing from {name}")
    for name in _pictures(archive):
        _digest(archive.chunks(PICTURES + name))  # Reading to the end checks the zip's checksum.


@contextmanager
def _all_or_nothing(kept: Path | None) -> Iterator[list[str]]:
    """Yields a list for the pictures added, which are removed again if the database rolls back."""
    added: list[str] = []
    try:
        # SQLite changes tables inside a transaction only if its checks were turned off outside.
        with connection.constraint_checks_disabled(), transaction.atomic():
            yield added
    except BaseException as error:
        for name in added:
            default_storage.delete(name)
        if kept:
            kept.unlink()
        if isinstance(error, FAULTS):
            cause = str(error).strip().partition("\n")[0]
            raise Refusal(f"The backup could not be restored ({cause}). Nothing was changed.") from error
        raise


def _load_tables(archive: Archive, manifest: Manifest) -> None:
    schema.rebuild(manifest.migrations)
    models = schema.models_after(manifest.migrations)
    # Migrations may have added rows of their own, which the backup has too.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(models), allow_cascade=True))
    for name, table in manifest.tables.items():
        rows.load(models[name], table.columns, archive.lines(table_file(name), LONGEST_ROW))
    connection.check_constraints()
    install_index()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _pictures(archive: Archive) -> list[str]:
    return [name.removeprefix(PICTURES) for name in archive.names if name.startswith(PICTURES)]


def _save_picture(archive: Archive, name: str) -> None:
    with scratch_file() as copy:
        for chunk in archive.chunks(PICTURES + name):
            copy.write(chunk)
        default_storage.save(name, File(copy))


def _replace_if_different(archive: Archive, name: str) -> None:
    with default_storage.open(name) as stored:
        same = _digest(stored.chunks()) == _digest(archive.chunks(PICTURES + name))
    if not same:
        default_storage.delete(name)
        _save_picture(archive, name)


def _digest(chunks: Iterable[bytes]) -> bytes:
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return digest.digest()


def _damaged(cause: str) -> Refusal:
    return Refusal(f"That backup is damaged: {cause}. Nothing was changed.")
