"""Writes a campaign's zip while play goes on. The same campaign always gives the same files."""

import zipfile
from typing import IO

from django.core.files.storage import default_storage

from campaigns.core.models import Campaign
from campaigns.core.viewer import Viewer
from campaigns.pictures import files
from campaigns.pictures.decoding import SIZES
from campaigns.pictures.picture import PICTURE
from rushlight.database import snapshot
from rushlight.transfer import format
from rushlight.transfer.documents import dumped
from rushlight.transfer.selection import Rows, Selection
from rushlight.vault.writing import Vault


def export_campaign(file: IO[bytes], campaign: Campaign, viewer: Viewer | None = None) -> None:
    """With no viewer it is complete."""
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive, snapshot():
        campaign = Campaign.objects.get(pk=campaign.pk)
        selection = Selection(campaign, viewer)
        tables = {
            format.SEATS: selection.seats,
            format.THINGS: selection.things,
            format.REVISIONS: selection.revisions,
            format.NAMES: selection.names,
            format.LINKS: selection.links,
            format.EVENTS: selection.events,
        }
        counts = {name: _write_rows(archive, name, rows()) for name, rows in tables.items()}
        pictures = [ref for ref, kind in selection.kinds.items() if kind == PICTURE]
        lost = [ref for ref in pictures if not _copy_picture(archive, campaign, ref)]
        _write_journal(archive, campaign, viewer)
        manifest = {
            "format": format.CAMPAIGN_FORMAT,
            "version": format.VERSION,
            "scope": selection.scope,
            "left_out": selection.left_out,
            "narrator": selection.narrator,
            "campaign": {
                **{field: getattr(campaign, field) for field in ("name", "system", "archived", "created")},
                "last_event": selection.last_event,
                "data": selection.data,
            },
            "rows": counts,
            "lost_pictures": lost,
        }
        archive.writestr(format.MANIFEST, dumped(manifest, indent=1))


def _write_rows(archive: zipfile.ZipFile, name: str, rows: Rows) -> int:
    count = 0
    with archive.open(name, "w", force_zip64=True) as entry:
        for row in rows:
            entry.write(dumped(row))
            count += 1
    return count


def _write_journal(archive: zipfile.ZipFile, campaign: Campaign, viewer: Viewer | None) -> None:
    vault = Vault(campaign, viewer)
    for path, markdown in vault.notes():
        archive.writestr(format.JOURNAL + path, markdown)
    for path, ref in vault.pictures.items():
        if content := picture_bytes(campaign, ref, "full"):
            archive.writestr(format.JOURNAL + path, content, zipfile.ZIP_STORED)


def picture_bytes(campaign: Campaign, ref: str, size: str) -> bytes | None:
    """None if the file has gone, as when the picture was erased a moment ago."""
    try:
        with default_storage.open(files.file_name(campaign.ref, ref, size)) as file:
            return bytes(file.read())
    except FileNotFoundError:
        return None


def _copy_picture(archive: zipfile.ZipFile, campaign: Campaign, ref: str) -> bool:
    found = {size: content for size in SIZES if (content := picture_bytes(campaign, ref, size))}
    if len(found) < len(SIZES):
        return False
    for size, content in found.items():
        archive.writestr(format.picture_file(ref, size), content, zipfile.ZIP_STORED)
    return True
