from playwright.sync_api import expect

from tests.support.browsers import type_dice
from tests.support.tables import Table


def test_a_character_is_typed_in_sneaks_loots_with_luck_and_improves(db, visit):
    table = Table("adventure")
    table.npc("Sentry", revealed=True, adventure=2)
    phone = visit(table.player, "new_character")
    phone.get_by_label("Name").fill("Wick")
    phone.get_by_role("button", name="Guide me").click()
    phone.locator("[name=adventure]").fill("4")
    expect(phone.locator(".preview")).to_contain_text("Luck 4")
    for step in ("Your figures", "Other attributes", "Belongings"):
        expect(phone.locator("h1")).to_have_text(step)
        phone.locator("#step button.primary").click()

    screen = visit(table.narrator, "table", laptop=True)
    card, confirm = screen.locator(".figure", has_text="Wick"), phone.locator("#panel button.primary")
    expect(phone.locator(".stat", has_text="Adventure")).to_contain_text("79%")
    phone.get_by_label("Real dice").check()
    phone.get_by_role("button", name="Sneak").click()
    phone.locator("#panel").get_by_label("Sentry").check()
    confirm.click()
    type_dice(phone, 5, 6)
    expect(phone.locator(".notices")).to_contain_text("hidden from Sentry")
    expect(screen.locator(".log")).to_contain_text("9 (5 + 4) against 8 (6 + 2)")
    expect(phone.locator(".log")).not_to_contain_text("against 8")

    phone.get_by_role("button", name="Loot").click()
    phone.locator("#panel").get_by_label("Pockets and packs").check()
    confirm.click()
    type_dice(phone, 9)
    expect(card).to_contain_text("Choosing loot")
    expect(card).not_to_contain_text("Hiding")
    phone.locator(".rows li", has_text="Silver pocket watch").get_by_role("button", name="3 luck").click()
    expect(phone.get_by_role("heading", name="Loot")).to_contain_text("1 of 4")
    phone.get_by_role("button", name="Take the loot").click()
    expect(screen.locator(".log")).to_contain_text("Wick gains Silver pocket watch")

    phone.get_by_role("button", name="Adventure: one more").click()
    expect(screen.locator(".log")).to_contain_text("Wick’s Adventure rises to 5")
