from playwright.sync_api import expect

from tests.support.browsers import type_dice
from tests.support.tables import Table


def tap(page, name):
    page.get_by_role("button", name=name).first.click()


def test_a_hero_is_made_fells_a_boss_part_and_grows(db, visit):
    table = Table("add")
    table.npc("Wyrm", revealed=True, parts=[{"name": "Tail", "strength": 2}, {"name": "Jaws", "strength": 9}])
    phone = visit(table.player, "new_character")
    phone.get_by_label("Name").fill("Nim")
    tap(phone, "Guide me")
    phone.locator("[name=sixth_name]").fill("Frost")
    tap(phone, "Next")
    phone.get_by_label("Buy them").check()
    tap(phone, "Next")
    phone.locator("[name=strength]").fill("8")
    expect(phone.locator(".preview")).to_contain_text("30 of 27 spent")
    phone.locator("[name=sixth]").fill("3")
    tap(phone, "Next")
    phone.locator("[name=weapon]").fill("Axe")
    phone.locator("[name=armour]").fill("Coat")
    tap(phone, "Join the story")

    expect(phone.get_by_role("button", name="Strength 8")).to_contain_text("80%")
    screen = visit(table.narrator, "table", laptop=True)
    phone.get_by_label("Real dice").check()
    tap(phone, "Frost 3")
    type_dice(phone, 2)
    expect(screen.locator(".log")).to_contain_text("3 − 2 = 1 degree")

    tap(phone, "Attack")
    phone.locator("#panel button.primary").click()
    type_dice(phone, 4, 3, 9)
    expect(screen.locator(".log")).to_contain_text("Attack 7 less defence 0: 7 damage")
    expect(phone.locator(".log")).to_contain_text("A part of Wyrm falls")
    expect(phone.locator(".log")).not_to_contain_text("less defence")

    tap(phone, "Health: one less")
    expect(screen.locator(".figure", has_text="Nim")).to_contain_text("15/16")
    tap(screen, "Award XP")
    screen.locator("#panel button.primary").click()
    tap(phone, "Resilience 4 → 5")
    expect(screen.locator(".figure", has_text="Nim")).to_contain_text("17/18")
