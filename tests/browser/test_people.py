import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from campaigns.accounts.owner import owner_path
from tests.support.servers import HOSTS
from tests.support.visitors import PASSWORD, invite_path


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go_to(page, name):
    tap(page, "Menu")
    page.locator("#menu").get_by_role("link", name=name, exact=True).click()
    page.wait_for_load_state()


def test_from_the_owner_link_to_a_first_roll_and_signing_out(visit):
    narrator = visit(None, owner_path(), laptop=True)
    narrator.get_by_label("Name").fill("Nia")
    narrator.get_by_label("Password").fill("password")
    tap(narrator, "Make my account")
    expect(narrator.locator("#refusal")).to_contain_text("too common")
    narrator.get_by_label("Password").fill(PASSWORD)
    tap(narrator, "Make my account")
    narrator.get_by_label("Campaign name").fill("The Salt Road")
    narrator.get_by_role("heading", name="Adventures on a Dime").click()
    tap(narrator, "Start the campaign")
    narrator.wait_for_url("**/c/*/")
    go_to(narrator, "Invite")
    tap(narrator, "Copy")
    expect(narrator.locator(".toast")).to_have_text("Link copied.")
    link = narrator.get_by_label("Link", exact=True).input_value()

    phone = visit(None, urlsplit(link).path)
    phone.get_by_label("Your name").fill("Pat")
    tap(phone, "Join")
    tap(phone, "Make one for me")
    phone.locator(".stat").first.click()
    expect(narrator.locator("[data-here]", has_text="Pat")).to_be_visible()
    narrator.get_by_role("link", name="Go to the table").click()
    expect(narrator.locator(".entry[data-rolled]", has_text="rolls").first).to_contain_text("Pat")

    phone.locator(".talk-box input").fill("An unsent thought")
    other_tab = phone.context.new_page()
    other_tab.goto(phone.url)
    go_to(phone, "Your account")
    assert phone.evaluate("localStorage.length") > 0
    tap(phone, "Sign out")
    expect(phone.get_by_role("heading", name="The games")).to_be_visible()
    assert phone.evaluate("localStorage.length") == 0
    expect(other_tab.get_by_role("heading", name="Sign in")).to_be_visible()


def test_a_guest_gets_their_seat_back_under_another_host_name(table, visit):
    wren = table.character()
    narrator, old = visit(table.narrator, "table", laptop=True), visit(table.player, "sheet", wren)
    new = visit(None, invite_path(table), host=HOSTS[1])
    new.get_by_text("I’ve played here before").click()
    tap(new, "Pat")
    code = new.locator(".check-code").inner_text()
    expect(narrator.locator(".seat-requests")).to_contain_text(code)
    expect(narrator.get_by_text("Someone is using that seat right now.")).to_be_visible()
    tap(narrator, "Give it back")
    expect(new.get_by_role("heading", name="Wren", level=1)).to_be_visible()
    expect(old.get_by_role("heading", name="Nothing here")).to_be_visible()
    expect(narrator.locator(".log")).to_contain_text("Pat’s seat passes to a new browser")
    expect(narrator.locator(".seat-requests")).to_be_hidden()

    go_to(new, "People")
    tap(new, "Use another device")
    old.goto(new.get_by_label("Link", exact=True).input_value())
    tap(old, "Carry on as Pat")
    expect(old.get_by_role("heading", name="Wren", level=1)).to_be_visible()


def test_a_campaigns_endings(table, visit):
    for thing in (table.character(), table.character("Moss")):
        table.player.post("bin_character", thing)
    table.player.post("talk", text="Marzipan")
    narrator, player = visit(table.narrator, "log", laptop=True), visit(table.player, "log")
    tap(player, "Erase message")
    expect(narrator.locator(".log")).to_contain_text("This message was erased")

    go_to(player, "Bin")
    go_to(narrator, "Bin")
    tap(player, "Restore Wren")
    expect(narrator.locator("main .rows > li")).to_have_count(1)
    tap(narrator, "Empty the bin")
    expect(player.get_by_role("heading", name="The bin is empty")).to_be_visible()

    go_to(narrator, "People")
    narrator.get_by_role("link", name="View as Pat").click()
    expect(narrator.get_by_role("heading", name="Wren", level=1)).to_be_visible()
    narrator.get_by_role("link", name="Back to my own view").click()
    go_to(narrator, "Settings")
    with narrator.expect_event("load"), player.expect_event("load"):
        tap(narrator, "Archive the campaign")
    expect(player.locator(".banner")).to_contain_text("archived")
    with narrator.expect_event("load"), player.expect_event("load"):
        tap(narrator, "Bring it back into play")
    expect(narrator.locator(".banner")).to_have_count(0)
    narrator.get_by_label("Hand over to").select_option(label="Pat")
    with player.expect_event("load"):
        tap(narrator, "Hand over")

    go_to(player, "Settings")
    tap(player, "Delete the campaign…")
    player.get_by_label("Type its name").fill("The Salt Road")
    tap(player, "Delete for good")
    expect(narrator.get_by_role("heading", name="Nothing here")).to_be_visible()
    expect(player).to_have_url(re.compile(r":\d+/$"))


def test_a_phone_that_slept_through_a_change_of_role_wakes_in_the_new_one(table, visit):
    narrator, player = visit(table.narrator, "settings", laptop=True), visit(table.player, "log")
    player.evaluate("dispatchEvent(new Event('pagehide'))")
    narrator.get_by_label("Hand over to").select_option(label="Pat")
    with narrator.expect_event("load"):
        tap(narrator, "Hand over")
    with player.expect_event("load"):
        player.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    player.wait_for_selector("html[data-connected]", state="attached")
    go_to(player, "Settings")
    expect(player.get_by_label("Hand over to")).to_be_visible()
