import unicodedata
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.utils import timezone

from campaigns.hosting.signals import serving
from campaigns.journal.bulk import prepare_page, stage_pages
from campaigns.journal.operations import create_page
from campaigns.journal.pages import Wording, wording_of
from campaigns.models import Job, Thing
from campaigns.pictures.files import file_name
from rushlight.archives import Limits
from rushlight.vault import staging
from rushlight.vault.writing import Vault
from tests.support.vaults import Imported, png, send, zipped


def test_links_lead_where_they_did_in_obsidian(table):
    links = {
        "[[Mab#Her court|the queen]]": "[[Mab#Her court|the queen]]",
        "[[NPCs/Mab]]": "[[Mab]]",
        "![[mab.md#^a1]]": "[[mab]]",
        "[her](../NPCs/Mab.md#Her%20court)": "[[Mab#Her court|her]]",
        '[a ford](<Old Ford (east).md> "Title")': "[[Old Ford (east)|a ford]]",
        "[[Inn]]": "[[~NORTH|Inn]]",
        "[[South/Inn]]": "[[~SOUTH|Inn]]",
        "[[../South/Inn|beds]]": "[[~SOUTH|beds]]",
        "[[Plans/Unwritten]]": "[[Unwritten]]",
        "[[#Top]]": "[[#Top]]",
        "| [[NPCs/Mab\\|her]] |": "| [[Mab\\|her]] |",
        "`[[NPCs/Mab]]` [site](https://example.com/a.md)": "`[[NPCs/Mab]]` [site](https://example.com/a.md)",
    }
    names = ["NPCs/Mab", "North/Inn", "South/Inn", "Old Ford (east)"]
    files = {f"My vault/{name}.md": "" for name in names} | {"My vault/North/Road.md": "\n".join(links)}
    vault = Imported(table.narrator, files)
    text = vault["North/Road.md"].text
    text = text.replace(vault.refs["North/Inn.md"], "NORTH").replace(vault.refs["South/Inn.md"], "SOUTH")
    assert text.split("\n") == list(links.values())
    assert vault["NPCs/Mab.md"].type == "person"


def test_pictures_are_found_by_bare_name_and_stay_hidden_until_shared(table):
    embeds = "![[Old Map.png|300]] ![[old_map.PNG]] ![A map](art/Old%20Map.png) ![[Café.png]] ![[gone.png]]"
    files = {"a/b/Old Map.png": png(), unicodedata.normalize("NFD", "Café.png"): png(), "Mill.md": embeds}
    vault = Imported(table.narrator, files)
    map, cafe = vault.picture("Old Map"), vault.picture("Café")
    assert vault["Mill.md"].text == (
        f"![|300](picture:{map}) ![](picture:{map}) ![A map](picture:{map}) "
        f"![](picture:{cafe}) \\[gone.png\\]"
    )
    assert "gone.png" in vault.remarks["Mill.md"]
    assert set(vault.things.values_list("audience", flat=True)) == {"narrators"}
    assert table.narrator.get("page", vault.refs["Mill.md"]).text.count("<img") == 4
    assert table.player.get("page", vault.refs["Mill.md"]).status_code == 404
    assert table.player.get("picture", map).status_code == 404


def test_the_report_says_what_was_left_out_and_why(table, settings):
    settings.PICTURE_QUOTA_MB = 0
    reasons = {
        ".obsidian/": "settings",
        ".trash/": "bin",
        "rules.pdf": "Neither",
        "bad.png": "not a picture",
        "fine.png": "used up",
        "Long.md": "100,000",
        "Deep.md": "nested",
        "Binary.md": "not text",
    }
    files = {
        ".obsidian/app.json": "{}",
        ".trash/Old.md": "x",
        "rules.pdf": "x",
        "bad.png": "x",
        "fine.png": png(),
    }
    files |= {
        "Long.md": "word " * 90_000,
        "Deep.md": ">" * 15 + " x",
        "Binary.md": bytes(64),
        "<b>.md": "Fine",
    }
    vault = Imported(
        table.narrator, {f"V/{name}": files[name] for name in files} | {"__MACOSX/V/._a.md": "x"}
    )
    assert list(vault.refs) == ["<b>.md"]
    assert vault.left_out.keys() == reasons.keys()
    assert all(word in vault.left_out[path] for path, word in reasons.items())
    report = table.narrator.get("vault_report", vault.job.ref).text
    assert "rules.pdf" in report
    assert "&lt;b&gt;.md" in report


def test_names_that_macos_does_not_flag_as_utf8(table):
    send(table.narrator, {"v.zip": zipped({"CafeXX.md": "x"}).replace(b"XX", "\u0301".encode())})
    assert Thing.objects.get().name == "Café"


def test_loose_files_and_a_retried_tap(table):
    for _ in range(2):
        send(table.narrator, {"A.md": b"[[B]] ![[c.png]]", "B.md": b"b", "c.png": png()}, key="tap")
    assert sorted(Thing.objects.values_list("name", flat=True)) == ["A", "B", "c"]


def test_a_second_import_overwrites_nothing(table):
    first = Imported(table.narrator, {"A.md": "old"})
    newer = Imported(table.narrator, {"A.md": "new", "B.md": "[[A]]"}, only_new="on")
    assert "already" in newer.left_out["A.md"]
    assert newer["B.md"].text == f"[[~{first.refs['A.md']}|A]]"
    both = Imported(table.narrator, {"A.md": "new", "C.md": "[[A]]"})
    assert both["C.md"].text == f"[[~{both.refs['A.md']}|A]]"
    assert first["A.md"].text == "old"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"words", "not a zip"),
        (zipped({"a.md": "x" * 99})[:-30], "cut short"),
        (zipped({"../a.md": "x"}), "leads outside"),
        (zipped({"a.txt": "x"}), "no Markdown"),
        (zipped({f"{n}.md": "" for n in range(6)}), "too many files"),
        (zipped({"a.md": "x" * 2000}), "too large when unpacked"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_name(table, monkeypatch, content, cause):
    monkeypatch.setattr("rushlight.vault.views.LIMITS", Limits(entries=5, unpacked=1000))
    assert cause in send(table.narrator, {"v.zip": content}).json()["reason"]
    assert not Job.objects.exists()


def test_damage_found_half_way_changes_nothing(table):
    content = zipped({"a.md": "x", "a.png": png(), "b.png": b"intact"}).replace(b"intact", b"broken")
    send(table.narrator, {"v.zip": content})
    assert "damaged" in table.narrator.get("vault_report", Job.objects.get().ref).text
    assert not Thing.objects.exists()
    assert default_storage.listdir(table.campaign.ref)[1] == []


def test_only_narrators_import_and_see_progress(table):
    assert send(table.player, {"a.md": b"x"}).status_code == 403
    job = Job.objects.create(kind="vault", person=table.narrator.person, doing="Reading", done=3, total=9)
    assert "3 of 9" in table.narrator.client.get(f"/jobs/{job.ref}/").text
    assert table.player.client.get(f"/jobs/{job.ref}/").status_code == 404
    assert "under way" in send(table.narrator, {"a.md": b"x"}).json()["reason"]


def test_leftovers_are_swept_unless_their_job_still_runs(table):
    Imported(table.narrator, {"Kept.md": "x"})
    with table.narrator.writing() as write:
        stage_pages(write, [prepare_page(Wording(title="Half way"))])
    Job.objects.create(kind="vault", person=table.narrator.person, campaign=table.campaign)
    staging.sweep(table.campaign)
    assert Thing.objects.count() == 2
    Job.objects.update(heard=timezone.now() - timedelta(minutes=5))
    serving.send(sender=None)
    assert Thing.objects.get().name == "Kept"


def test_a_job_given_up_for_dead_publishes_nothing(table, monkeypatch):
    def stage_and_stall(write, pages):
        stage_pages(write, pages)
        Job.objects.update(heard=timezone.now() - timedelta(minutes=5))

    monkeypatch.setattr("rushlight.vault.importing.stage_pages", stage_and_stall)
    send(table.narrator, {"a.md": b"x"})
    assert "stopped" in Job.objects.get().failure
    assert not Thing.objects.exists()


def _exported(member):
    vault = Vault(member.seat.campaign)
    notes = dict(vault.notes())
    names = {path: file_name(member.seat.campaign.ref, ref, "full") for path, ref in vault.pictures.items()}
    return notes, {path: default_storage.open(name).read() for path, name in names.items()}


def test_an_export_comes_back_as_the_same_journal(table):
    first = Imported(table.narrator, {"a/Inn.md": "One", "b/Inn.md": "Two", "map.png": png()})
    text = (
        f"[[Who? Me/you]] [[~{first.refs['b/Inn.md']}|the other]] [[No/where]] #notatag <!-- open -->\n"
        f"![A map|300](picture:{first.picture('map')}) %%See [[Who? Me/you#Why|this]].%% `a %%b%%` 5%\\%"
    )
    quest = {"type": "quest", "status": "failed", "tags": ["old gods", "007"], "aliases": ["No", "A, b"]}
    with table.narrator.writing() as write:
        create_page(write, Wording.checked({"title": "Who? Me/you", "text": text, **quest}))
    notes, pictures = _exported(table.narrator)
    second = Imported(table.outsider, notes | pictures)
    assert _exported(table.outsider)[0] == notes
    expected = text.replace(first.refs["b/Inn.md"], second.refs["Lore/Inn (2).md"])
    expected = expected.replace(first.picture("map"), second.picture("map"))
    original = wording_of(first.things.get(name="Who? Me/you"), secrets=True)
    assert second["Quests/Who Me you.md"].model_dump() == original.but(text=expected).model_dump()
