import json
import os
import random
from contextlib import suppress
from copy import deepcopy

import pytest
from django.conf import settings as site
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from campaigns.log.undo import undo
from campaigns.models import Campaign, Event, Seat, Thing
from rules.errors import Refusal
from tests.support.exports import exported, files_in, imported, open_everything, rows_in, with_rows, zipped
from tests.support.tables import Member


def everything_stored():
    pictures = {path for path in site.MEDIA_ROOT.rglob("*") if path.is_file()}
    return [model.objects.count() for model in (Campaign, Seat, Thing, Event)], pictures


@pytest.fixture(autouse=True)
def _jobs_at_once(monkeypatch):
    monkeypatch.setattr("campaigns.jobs.running.in_background", lambda work: work())


def send(member, content, key=""):
    file = {"file": SimpleUploadedFile("a.zip", content)}
    return member.client.post("/import/campaign/", file, headers={"Rushlight-Key": key}, follow=True)


def bad_zips(whole):
    files = files_in(whole)
    manifest = json.loads(files["manifest.json"])
    picture = next(name for name in files if name.startswith("pictures/"))

    def stating(**fields):
        return {**files, "manifest.json": json.dumps(manifest | fields)}

    def altered(name, sort, /, data=None, **fields):
        rows = rows_in(files, f"{name}.jsonl")
        row = next(row for row in rows if row["kind"] == sort)
        row.update(fields, **({"data": row["data"] | data} if data else {}))
        return with_rows(files, f"{name}.jsonl", rows)

    yield "cut short", whole[: len(whole) // 2]
    yield "not a zip", b"a shopping list"
    for cause, changed in [
        ("no manifest.json", {"notes.md": "hello"}),
        ("Upgrade", stating(version=2, novelty=True)),
        ("backup of a whole server", stating(format="rushlight-backup")),
        ("does not have the game", stating(campaign=manifest["campaign"] | {"system": "chess"})),
        ("too many lines", stating(rows={"events.jsonl": 10**8})),
        ("no narrator", stating(narrator="aaaaaaaaaa")),
        ("leads outside", {**files, "../x": ""}),
        ("events.jsonl should have", with_rows(files, "events.jsonl", rows_in(files, "events.jsonl")[:-1])),
        ("things.jsonl, line 1: It is not JSON", {**files, "things.jsonl": "[" * 100_000}),
        ("no kind of thing", altered("things", "page", kind="spaceship")),
        ("NUL", altered("things", "page", name="a\0b")),
        ("audience", altered("things", "page", audience="@someone")),
        ("portrait", altered("things", "character", {"portrait": "../other/x"})),
        ("must be 0 or more", altered("things", "character", {"sheet": {"coins": -5}})),
        ("could not show", altered("events", "talk", record={"title": {"key": "no.such.words"}})),
        ("does not come before", altered("events", "undo", extra={"undoes": 10**6})),
        (
            "undo could not",
            altered("events", "undo", changes=[{"ref": "", "path": ["system"], "before": "x"}]),
        ),
        ("damaged", {**files, picture: b"<script>"}),
        ("as Rushlight wrote", {**files, picture: files[picture] + b"<script>"}),
        ("The zip has no pictures/", {name: body for name, body in files.items() if name != picture}),
    ]:
        yield cause, zipped(changed)


def test_a_bad_zip_is_refused_by_its_cause_and_changes_nothing(furnished, settings):
    whole, before = exported(furnished.campaign), everything_stored()
    for cause, content in bad_zips(whole):
        assert cause in send(furnished.narrator, content).text
        assert everything_stored() == before, cause
    settings.PICTURE_QUOTA_MB = 0
    assert "limit of 0 MB" in send(furnished.narrator, whole).text
    assert send(furnished.player, whole).status_code == 403
    assert everything_stored() == before


def test_a_retry_makes_no_second_campaign(table):
    whole = exported(table.campaign)
    assert all("is ready" in send(table.narrator, whole, "one").text for _try in range(2))
    assert Campaign.objects.count() == 2


ODD = [
    None,
    True,
    -1,
    0,
    10**30,
    1.5,
    "",
    " ",
    "*",
    "narrators",
    "{x}",
    "../..",
    "x" * 300,
    [],
    [[]],
    {},
    {"id": 1},
]


def mutate(value, chance):
    """Replace or remove one value, at any depth."""
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if value[key] and isinstance(value[key], dict | list) and chance.random() < 0.85:
        mutate(value[key], chance)
    elif chance.random() < 0.3:
        del value[key]
    else:
        value[key] = deepcopy(chance.choice(ODD))


def test_a_mangled_zip_is_refused_or_gives_a_campaign_that_works(furnished, host, client):
    whole, chance, taken = exported(furnished.campaign), random.Random(6), 0
    files = files_in(whole)
    tries = int(os.environ.get("FUZZ_TRIES", "30"))
    for _try in range(tries):
        name = chance.choice(["things", "events"] * 4 + ["seats", "revisions", "names", "links"]) + ".jsonl"
        rows = rows_in(files, name)
        mutate(chance.choice(rows), chance)
        content = bytearray(zipped(with_rows(files, name, rows)))
        if chance.random() < 0.1:
            content[-chance.randrange(1, 2000)] ^= 0xFF
        try:
            copy = imported(content, host)
        except Refusal:
            assert Campaign.objects.count() == 1 + taken
            continue
        taken += 1
        narrator = Member(host, copy.seats.get(person=host))
        for event in narrator.viewer.events().filter(undoable=True, undone=False).order_by("-number")[:2]:
            with suppress(Refusal, PermissionDenied), transaction.atomic(), narrator.writing() as write:
                undo(write, event)
        open_everything(client, copy, host)
        assert exported(copy)
    assert taken < tries
