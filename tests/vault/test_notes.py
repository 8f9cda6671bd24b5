import random

import pytest

from campaigns.journal.passages import split
from rushlight.vault.notes import read_note


def read(text, path="Note.md"):
    return read_note(path, text.encode() if isinstance(text, str) else text).wording


@pytest.mark.parametrize(
    "front",
    [
        "tags: [npc, old/gods]\naliases: [Mab, 'No']",
        "tags:\n  - npc\n  - '#old/gods'\naliases:\n  - Mab\n  - No",
        "Tags:\n- #npc\n- #old/gods\n-\nAliases:\n\t- Mab\n\t- No",
        "tag: npc, old/gods\nalias: Mab, No",
        "tags: #npc #old/gods\naliases: Mab, No\ncssclasses: wide\nage:",
        "# a remark\ntags: NPC old/gods\naliases: [Mab,\n  No]",
    ],
)
def test_tags_and_aliases_in_their_spellings(front):
    note = read(f"---\n{front}\n---\nText")
    assert (note.tags, note.aliases, note.type, note.text) == (
        ("npc", "old/gods"),
        ("Mab", "No"),
        "person",
        "Text",
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_windows_files(encoding):
    note = read("---\r\ntags: [café]\r\n---\r\nCrème – “brûlée”\r\n".encode(encoding))
    assert (note.tags, note.text) == (("café",), "Crème – “brûlée”")


def test_broken_and_unknown_properties_are_kept_secret():
    note = read_note("Mab.md", b"---\naliases: [unclosed\ntags: fey\nweakness: iron: cold\n---\nA queen.")
    assert note.wording.tags == ("fey",)
    assert note.wording.text == "A queen.\n\n%%\naliases: [unclosed\nweakness: iron: cold\n%%"
    assert "could not be read" in note.remarks[0]


def test_empty_properties_leave_nothing_behind():
    note = read_note("Mab.md", b"---\ntitle:\ntags: []\naliases:\n  -\nage: ''\n---\nText")
    assert (note.wording, note.remarks) == (read("Text", "Mab.md"), [])


def test_prose_between_rules_is_not_front_matter():
    assert read("---\nA verse\n---\nMore").text == "---\nA verse\n---\nMore"


def test_inline_tags_come_from_open_prose_only():
    text = "# Head\n#fey, #12 `#code` [[A #b]] x.org/#c %% #traitor %% #ruin/old.\n```\n#fenced\n```"
    assert read(text).tags == ("fey", "ruin/old")


@pytest.mark.parametrize(
    "text",
    [
        "Open %%hush%% end",
        "Open\n%%\nhush\n\nhush\n%%\nend",
        "Open <!-- hush --> end",
        "Open %% <!-- hush --> hush %% end",
        "Open `%%` %%hush%% `%%` end",
        "Open\n```mermaid\n%% a\n```\n%%hush%%\n```\n%% b\n```\nend",
        "Open\n> ```\n> code\n\n%%hush%%\n```\nx\n```\nend",
        "Open\n```\n%%hush%% end",
        "Open end %% hush",
    ],
)
def test_comments_are_secret(text):
    shown, passages = split(read(text).text)
    assert "hush" not in shown
    assert shown.startswith("Open")
    assert shown.endswith("end")
    assert any("hush" in passage.text for passage in passages)


def test_callouts_and_block_ids_read_as_plain_markdown():
    assert read("> [!warning]- Mind the step\n> Deep. ^a1b2\n\n> [!tip]").text == (
        "> **Mind the step**\n> Deep.\n\n> **Tip**"
    )


def test_any_front_matter_gives_a_page():
    bits = ["tags:", "aliases:", "title:", "type:", "tag-names:", "\n", "\n- ", " ", "[", "]", "{", "'", '"']
    bits += ["&a ", "*a", "!!int ", "\\x00", "\\ud800", "\\U99999999", "#", "%%", "|", "? ", "é", "\t", ": "]
    rng = random.Random(1)
    for _ in range(300):
        front = rng.choice(bits[:5]) + " " + "".join(rng.choices(bits, k=rng.randrange(9)))
        note = read(f"---\n{front}\n---\nBody")
        assert note.title
        assert split(note.text)[0] == "Body"
