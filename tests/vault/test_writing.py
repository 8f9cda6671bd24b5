from campaigns.core.audience import EVERYONE, NARRATORS
from campaigns.core.write import writing
from campaigns.journal.operations import create_page, save_page
from campaigns.journal.pages import Wording
from rushlight.vault.writing import Vault


def add(viewer, title, text="", audience=EVERYONE, **more):
    with writing(viewer) as write:
        return create_page(write, Wording.checked({"title": title, "text": text, **more}), audience)


def test_each_reader_gets_what_they_may_read(table):
    narrator, player = table.narrator.viewer, table.player.viewer
    crypt = add(narrator, "Crypt", audience=NARRATORS)
    add(narrator, "Mill", f"Flour. %%Bones.%% [[~{crypt.ref}|below]]", type="place")
    add(player, "Diary", audience=player.private_key)
    seen = dict(Vault(player.campaign, player).notes())
    assert seen["Places/Mill.md"] == "---\ntype: place\nrushlight: 1\n---\nFlour. below\n"
    assert set(seen) == {"Places/Mill.md", "Lore/Diary.md"}
    told = dict(Vault(narrator.campaign, narrator).notes())
    assert "Flour. %%Bones.%% [[Crypt|below]]" in told["Places/Mill.md"]
    assert set(told) == {"Places/Mill.md", "Lore/Crypt.md"}
    assert set(dict(Vault(narrator.campaign).notes())) == {*seen, *told}


def test_file_names_are_safe_and_links_follow_them(table):
    narrator = table.narrator.viewer
    for title in ("Who? Me/you", "CON", "Café", "cafe", "..", "龍" * 200):
        add(narrator, title, aliases=["Imp"] if title == "CON" else [])
    old = add(narrator, "Ford")
    add(narrator, "Index", "[[Who? Me/you]] [[Imp]] [[Ford#Toll]] `[[Imp]]`\n\n| [[Imp]] |")
    with writing(narrator) as write:
        save_page(write, old, Wording(title="Bridge"))
    notes = dict(Vault(narrator.campaign).notes())
    stems = ["Who Me you", "CON_", "Café", "cafe (2)", "Untitled", "龍" * 40, "Bridge", "Index"]
    assert list(notes) == [f"Lore/{stem}.md" for stem in stems]
    assert notes["Lore/Index.md"].endswith(
        "[[Who Me you|Who? Me/you]] [[CON_|Imp]] [[Bridge#Toll]] `[[Imp]]`\n\n| [[CON_\\|Imp]] |\n"
    )
