from playwright.sync_api import expect

from tests.support.browsers import type_dice
from tests.support.tables import Table


def test_a_treasure_hunter_is_rolled_goes_thirsty_heals_and_learns(db, visit):
    table = Table("aasb")
    phone = visit(table.player, "new_character")
    phone.get_by_label("Name").fill("Orla")
    phone.get_by_role("button", name="Guide me").click()
    for step in ("Abilities", "Who you were", "Your pack"):
        expect(phone.locator("h1")).to_have_text(step)
        phone.get_by_role("button", name="Roll", exact=True).click()
        phone.get_by_role("link", name="Next").click()
    phone.locator("[name=prize_name]").fill("Flail")
    phone.get_by_role("button", name="Join the story").click()

    screen = visit(table.narrator, "table", laptop=True)
    log, strength = screen.locator(".log"), phone.locator(".stat", has_text="Strength")
    score = int(strength.locator(".score").inner_text())
    phone.get_by_label("Real dice").check()
    phone.locator("[name=background]").check()
    strength.click()
    type_dice(phone, 20, score)
    expect(log).to_contain_text("Ideal")

    screen.get_by_role("button", name="Pass time").click()
    screen.locator("#panel").get_by_label("Orla").check()
    screen.get_by_label("No water").check()
    screen.get_by_label("Times").fill("7")
    expect(screen.locator("#panel .preview")).to_contain_text("Orla gains 1 Fatigue")
    screen.locator("#panel button.primary").click()
    expect(strength).to_contain_text(f"from {score}")
    expect(phone.locator(".notices")).to_contain_text("is Deprived")
    phone.get_by_role("button", name="Found water").click()
    expect(log).to_contain_text("Orla no longer lacks water")

    screen.get_by_role("button", name="Wound", exact=True).click()
    screen.get_by_label("What is it?").fill("Bitten calf")
    screen.locator("#panel button.primary").click()
    expect(log).to_contain_text("Bitten calf")
    screen.get_by_role("button", name="Bedrest").click()
    screen.locator("#panel button.primary").click()
    expect(log).to_contain_text("sheds 1 Fatigue, heals a Wound (Bitten calf) for 500 xp")

    phone.get_by_role("button", name="Learn").click()
    phone.locator("#panel [name=name]").fill("Diver")
    phone.get_by_label("Mentor").fill("Old Hob")
    phone.get_by_label("Pay from my purse").uncheck()
    phone.locator("#panel button.primary").click()
    expect(screen.locator(".figure", has_text="Orla")).to_contain_text("Diver")
