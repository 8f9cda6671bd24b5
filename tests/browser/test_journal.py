from playwright.sync_api import expect

from campaigns.models import Device
from tests.support.journal import edit_page, source, write_page


def test_a_narrator_writes_shares_and_reveals_while_a_player_reads(table, visit):
    table.character()
    narrator = visit(table.narrator, "new_page", laptop=True)
    player = visit(table.player, "journal")

    narrator.get_by_label("Title").fill("Élève Ford")
    text = narrator.locator("#text")
    text.press_sequentially("2d6 herons watch [[wr")
    expect(narrator.get_by_role("option", name="Wren")).to_be_visible()
    text.press("Enter")
    text.press_sequentially(". ")
    narrator.get_by_role("button", name="Secret").click()
    narrator.keyboard.type("A troll sleeps here.")
    expect(text).to_have_value("2d6 herons watch [[Wren]]. %%A troll sleeps here.%%")
    narrator.get_by_role("button", name="Preview").click()
    expect(narrator.locator("#preview .secret")).to_contain_text("A troll")
    narrator.get_by_role("button", name="Save").click()

    narrator.get_by_role("button", name="Share").click()
    expect(player.get_by_text("Nothing written yet")).to_be_visible()
    narrator.locator("#panel").get_by_text("Everyone").click()
    narrator.locator("#panel").get_by_role("button", name="Save").click()
    expect(player.get_by_role("link", name="Élève Ford")).to_be_visible()

    player.keyboard.press("/")
    player.keyboard.type("el")
    expect(player.locator("#search mark").first).to_have_text("Élève")
    player.keyboard.press("Enter")
    expect(player.locator(".prose")).to_have_text("2d6 herons watch Wren.")
    player.wait_for_selector("html[data-connected]", state="attached")
    player.get_by_role("button", name="2d6").click()
    expect(player.locator(".toast")).to_contain_text("2d6")

    narrator.get_by_role("button", name="Reveal").click()
    narrator.locator("#panel").get_by_role("button", name="Reveal").click()
    expect(player.locator(".prose")).to_have_text("2d6 herons watch Wren. A troll sleeps here.")


def test_a_players_draft_outlives_everything_and_a_clash_shows_both_texts(table, visit):
    page = write_page(table.narrator, "Ford", "A ford.\n\n%%A troll.%%")
    player = visit(table.player, "edit_page", page)
    text, save = player.locator("#text"), player.get_by_role("button", name="Save")
    text.fill("A deep ford.")
    edit_page(table.other, page, text="A dry ford.")
    expect(player.get_by_text("Someone has just saved this page")).to_be_visible()
    expect(text).to_have_value("A deep ford.")

    player.context.set_offline(True)
    save.click()
    player.get_by_role("button", name="Leave it").click()
    player.context.set_offline(False)

    editor, cookies = player.url, player.context.cookies()
    devices = Device.objects.filter(person=table.player.person)
    expiry = devices[0].expire_date
    devices.update(expire_date=expiry.replace(year=2000, day=1))
    player.reload()
    expect(text).to_have_count(0)
    devices.update(expire_date=expiry)
    player.context.add_cookies(cookies)
    player.goto(editor)
    expect(player.get_by_text("This is your unsaved draft")).to_be_visible()
    expect(text).to_have_value("A deep ford.")

    save.click()
    expect(player.get_by_label("Their text")).to_have_value("A dry ford.")
    text.fill("A deep, dry ford.")
    save.click()
    expect(player.locator("article.prose")).to_have_text("A deep, dry ford.")
    assert source(table.narrator, page) == "A deep, dry ford.\n\n%%A troll.%%"
    player.get_by_role("link", name="Edit").click()
    expect(player.get_by_text("This is your unsaved draft")).to_be_hidden()
