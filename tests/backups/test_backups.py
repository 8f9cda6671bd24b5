import io
import json
import os
import threading
import zipfile
from contextlib import nullcontext

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.urls import reverse

from campaigns.live.updates import Feed
from campaigns.models import Campaign, Event, Person
from rules.errors import Refusal
from rushlight import database
from rushlight.backups import automatic, schema, writing
from rushlight.backups.restoring import restore
from rushlight.cli import main
from tests.support.tables import Table


@pytest.fixture
def table(transactional_db, settings, tmp_path):
    settings.DATA_FOLDER, settings.MEDIA_ROOT = tmp_path, tmp_path / "pictures"
    (tmp_path / "secret-key").write_text(settings.SECRET_KEY)
    default_storage.save("maps/cave.webp", ContentFile(b"a cave"))
    table = Table()
    table.wren = table.character("Wren “the Quick” 🎲")
    return table


@pytest.fixture
def backup(table, tmp_path):
    writing.save(tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def everything():
    return {model: list(model._base_manager.order_by("pk").values()) for model in apps.get_models(True)}


def edited(backup, name, edit):
    """A copy in which one entry is changed, or left out if `edit` gives None."""
    copy = backup.with_name("edited.zip")
    with zipfile.ZipFile(backup) as source, zipfile.ZipFile(copy, "w") as target:
        for each in source.namelist():
            content = edit(source.read(each)) if each == name else source.read(each)
            if content is not None:
                target.writestr(each, content)
    return copy


def test_restore_brings_back_every_row_and_picture_and_keeps_what_it_replaced(table, backup, tmp_path):
    before = everything()
    table.character("Later")
    (tmp_path / "pictures/maps/cave.webp").write_bytes(b"scribbled on")
    (tmp_path / "secret-key").write_text("another")
    with pytest.raises(Refusal, match="--overwrite"):
        restore(backup, overwrite=False)
    assert everything() != before

    _, kept = restore(backup, overwrite=True)

    assert everything() == before
    assert (tmp_path / "pictures/maps/cave.webp").read_bytes() == b"a cave"
    assert (tmp_path / "secret-key").read_text() != "another"
    assert b"Later" in zipfile.ZipFile(kept).read("tables/campaigns_thing.jsonl")
    assert table.character("Next").pk > table.wren.pk


def test_backup_is_of_one_moment_and_holds_up_no_writer(table, tmp_path, monkeypatch):
    def play():
        table.character("Meanwhile")
        connection.close()

    def dump_after_a_write(model, dump=writing.rows.dump):
        if model._meta.model_name in ("campaign", "event", "thing"):
            player = threading.Thread(target=play)
            player.start()
            player.join(10)
        return dump(model)

    before = everything()
    with monkeypatch.context() as patch:
        patch.setattr(writing.rows, "dump", dump_after_a_write)
        writing.save(tmp_path / "backup.zip")
    assert table.campaign.things.filter(name="Meanwhile").count() == 3
    restore(tmp_path / "backup.zip", overwrite=True)
    assert everything() == before


def test_bad_backup_is_refused_and_changes_nothing(table, backup, tmp_path):
    def manifest(**changes):
        return lambda text: json.dumps(json.loads(text) | changes)

    things = "tables/campaigns_thing.jsonl"
    faults = [
        ("backup.json", lambda text: None, "not a backup"),
        ("backup.json", lambda text: b"[]", "cannot be read"),
        ("backup.json", manifest(version=2), "newer Rushlight"),
        ("backup.json", manifest(migrations=[["campaigns", "9999_future"]]), "newer Rushlight"),
        ("backup.json", manifest(tables={}), "tables are not"),
        ("pictures/maps/cave.webp", lambda content: None, "pictures are missing"),
        (things, lambda rows: b"", "rows are missing"),
        # These two come to light only after the tables have been dropped.
        (things, lambda rows: b"[1]\n" * rows.count(b"\n"), "could not be restored"),
        ("tables/campaigns_campaign.jsonl", lambda rows: b"[999" + rows[1:], "could not be restored"),
    ]
    table.character("Later")
    default_storage.delete("maps/cave.webp")
    before = everything()
    for name, edit, cause in faults:
        with pytest.raises(Refusal, match=cause):
            restore(edited(backup, name, edit), overwrite=True)
    backup.write_bytes(backup.read_bytes()[:-100])
    with pytest.raises(Refusal, match="cut short"):
        restore(backup, overwrite=True)
    assert everything() == before
    assert not default_storage.exists("maps/cave.webp")
    assert not automatic.made()


def test_backup_from_before_an_upgrade_is_upgraded_when_restored(table):
    call_command("migrate", "auth", "0011", verbosity=0)
    behind = schema.applied()
    if connection.vendor == "postgresql":
        automatic.make(automatic.BEFORE_UPGRADE)
    database.bring_up_to_date()
    [older], current = automatic.made(automatic.BEFORE_UPGRADE), schema.applied()
    Campaign.objects.update(name="Renamed")

    restore(older, overwrite=True)
    assert schema.applied() == behind != current
    database.bring_up_to_date(back_up=False)
    assert (schema.applied(), table.campaign.name) == (current, "The Salt Road")


def test_newer_database_is_refused(db, capsys):
    MigrationRecorder(connection).record_applied("campaigns", "9999_future")
    assert main(["owner-link"]) == 1
    assert "newer Rushlight (it has campaigns.9999_future)" in capsys.readouterr().err


def test_daily_backup_is_made_when_due_and_only_its_own_kind_rotates(table):
    automatic.folder().mkdir()
    for day, kind in [*((day, "daily") for day in range(1, 8)), (1, "rushlight")]:
        path = automatic.folder() / f"{kind}-2020-01-0{day}-120000.zip"
        path.touch()
        os.utime(path, (day * 86400, day * 86400))
    automatic.make_daily_if_due()
    automatic.make_daily_if_due()
    newest, *older = automatic.made("daily")
    assert zipfile.is_zipfile(newest)
    assert [path.name[14:16] for path in older] == ["07", "06", "05", "04", "03", "02"]
    assert automatic.made("rushlight")


def test_backup_command_overwrites_only_when_asked(backup, capsys):
    backup.write_text("precious")
    assert main(["backup", str(backup)]) == 1
    assert "add --overwrite" in capsys.readouterr().err
    assert backup.read_text() == "precious"
    assert main(["backup", str(backup), "--overwrite"]) == 0
    assert zipfile.is_zipfile(backup)
    assert backup.stat().st_mode & 0o077 == 0
    assert main(["backup", str(backup.parent / "nowhere/x.zip")]) == 1
    assert "Cannot write to" in capsys.readouterr().err


def test_only_the_owner_downloads_a_backup(table):
    client, download = table.narrator.client, reverse("download_backup")
    assert client.get(reverse("backups")).status_code == client.post(download).status_code == 403
    Person.objects.filter(pk=table.narrator.person.pk).update(is_owner=True)
    assert automatic.make(automatic.DAILY).name in client.get(reverse("backups")).text
    assert client.get(download).status_code == 405
    archive = zipfile.ZipFile(io.BytesIO(client.post(download).getvalue()))
    assert archive.read("tables/campaigns_event.jsonl").count(b"\n") == Event.objects.count() > 0


def test_a_page_left_open_through_a_restore_reloads_even_if_play_has_gone_on(table, backup, monkeypatch):
    monkeypatch.setattr("rushlight.server.exclusive.no_server", nullcontext)  # other tests leave one running
    table.character("Taken back")
    left_open = table.campaign.version
    assert main(["restore", str(backup), "--overwrite"]) == 0
    opened_since = table.campaign.version
    table.character("Next")
    assert Feed(table.campaign, left_open).must_reload
    assert not Feed(table.campaign, opened_since).must_reload
