from playwright.sync_api import expect

from tests.support.browsers import type_dice
from tests.support.tables import Table


def test_a_character_is_made_faces_a_foe_and_advances(db, visit):
    table = Table("trilemma")
    table.npc("Troll", revealed=True, metal=14)
    phone = visit(table.player, "new_character")
    phone.get_by_label("Name").fill("Aud")
    phone.get_by_role("button", name="Guide me").click()
    phone.get_by_label("I’ll roll real dice").check()
    phone.get_by_role("button", name="Roll", exact=True).click()
    type_dice(phone, 2)
    phone.get_by_role("link", name="Next").click()
    phone.locator("[name='edges.0.name']").fill("axes")
    phone.locator("[name='edges.0.points']").fill("10")
    expect(phone.locator(".preview")).to_contain_text("All 10 points are placed")
    phone.get_by_role("button", name="Next").click()
    phone.locator("[name='things.0.rarity']").select_option("rare")
    expect(phone.locator(".preview")).to_contain_text("chance of arrest is 72%")
    phone.get_by_role("button", name="Roll", exact=True).click()
    type_dice(phone, 2, 1, 1, 1, 1, 1)
    phone.get_by_role("button", name="Join the story").click()
    expect(phone.locator(".sheet")).to_contain_text("10 coins owed")

    screen = visit(table.narrator, "table", laptop=True)
    screen.get_by_role("button", name="Press").click()
    screen.locator("#panel button.primary").click()
    metal = phone.get_by_role("button", name="METAL 10")
    expect(metal).to_contain_text("10%")
    phone.get_by_label("axes (10/10)").check()
    expect(metal).to_contain_text("38%")
    metal.click()
    type_dice(phone, 3, 3, 3)
    expect(screen.locator(".log")).to_contain_text("Aud spends a point of axes, and has 9 left")

    aud = table.player.viewer.things("character").get()
    for _test in range(10):
        table.player.do(aud, "test")
    phone.get_by_role("button", name="Raise METAL by 1").click()
    expect(phone.get_by_role("button", name="METAL 11")).to_contain_text("50%")
    expect(screen.locator(".figure", has_text="Aud")).to_contain_text("axes 10/10")
