from playwright.sync_api import expect


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    return started.value.path()


def test_a_narrator_exports_a_campaign_and_a_character_and_imports_both(table, visit, server):
    table.character()
    page = visit(table.narrator, "table")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Export").click()
    campaign, wren = download(page, "Download the zip"), download(page, "Download Wren")

    page.get_by_role("button", name="Import a character").click()
    page.get_by_label("Character file").set_input_files(wren)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("heading", name="Wren", level=1)).to_be_visible()

    page.goto(server.url("/", "table.test"))
    page.get_by_role("link", name="Import").click()
    page.get_by_label("Campaign zip").set_input_files(wren)
    page.get_by_role("button", name="Import the campaign").click()
    expect(page.get_by_role("alert")).to_contain_text("not a zip")
    page.get_by_label("Campaign zip").set_input_files(campaign)
    page.get_by_role("button", name="Import the campaign").click()
    page.get_by_role("link", name="Open the campaign").click()
    expect(page.locator(".brand")).to_have_text("The Salt Road")
    assert table.narrator.person.seats.filter(role="narrator").count() == 2
