from playwright.sync_api import expect

from tests.support.vaults import png, zipped


def test_a_narrator_imports_a_vault(table, visit):
    files = {"V/Mill.md": "See [[NPCs/Mab]]. %%Bones.%%\n\n![[old map.png|300]]", "V/NPCs/Mab.md": "A queen."}
    content = zipped(files | {"V/art/Old_map.png": png(), "V/rules.pdf": "x"})
    page = visit(table.narrator, "journal")
    page.get_by_role("link", name="Import").click()

    def upload(content):
        page.set_input_files(
            "[name=files]", {"name": "v.zip", "mimeType": "application/zip", "buffer": content}
        )
        page.get_by_role("button", name="Import").click()

    upload(content[:-40])
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    upload(content)
    expect(page.get_by_role("heading", name="Your notes are in")).to_be_visible(timeout=20_000)
    expect(page.get_by_text("rules.pdf")).to_be_visible()
    page.get_by_role("link", name="Mill.md").click()
    expect(page.locator(".secret")).to_contain_text("Bones.")
    expect(page.locator(".prose img")).to_have_js_property("naturalWidth", 8)
    page.locator(".prose").get_by_role("link", name="Mab").click()
    expect(page.get_by_text("A queen.")).to_be_visible()
