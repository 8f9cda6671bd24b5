from playwright.sync_api import expect

from tests.support.browsers import type_dice
from tests.support.tables import Table


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_an_encounter_is_prepared_and_run_with_two_phones(db, visit):
    table = Table("add")
    wren = table.character(agility=7)
    table.character("Bram", table.other, agility=3)
    table.npc(agility=5, strength=3)
    screen = visit(table.narrator, "encounters", laptop=True)
    screen.get_by_label("Name of the encounter").fill("The ford")
    tap(screen, "Prepare")
    tap(screen, "Add Grix")
    expect(screen.locator("#foes")).to_contain_text("Grix")
    screen.get_by_role("link", name="Table", exact=True).click()
    pat, oli = visit(table.player, "sheet", wren), visit(table.other, "stash")
    stats = pat.locator(".stats").bounding_box()

    tap(screen, "Start The ford")
    expect(pat.locator(".your-turn")).to_contain_text("Your turn")
    expect(oli.locator(".your-turn")).to_have_count(0)
    tap(pat, "End turn")
    expect(oli.locator(".your-turn")).to_contain_text("Bram")
    expect(screen.locator(".figure[aria-current]")).to_contain_text("Grix")
    screen.get_by_label("Table talk").press_sequentially("at")
    expect(screen.locator("dialog[open]")).to_have_count(0)
    screen.get_by_label("Table talk").blur()
    screen.keyboard.press("t")
    expect(screen.locator(".figure[aria-current]")).to_contain_text("Bram")

    screen.keyboard.press("a")
    screen.get_by_label("At stake").fill("The current takes you")
    tap(screen, "Agility")
    expect(pat.locator(".call")).to_contain_text("70%")
    assert pat.locator(".stats").bounding_box() == stats
    assert "Grix" not in pat.content() + oli.content()
    tap(pat, "Options")
    pat.locator("#panel").get_by_label("Real dice").check()
    pat.locator("#panel .primary").click()
    type_dice(pat, 4)
    oli.locator(".call .primary").click()
    expect(oli.locator(".toast")).to_contain_text("Bram")
    expect(screen.locator(".ask .throw")).to_have_count(2)

    tap(oli, "End turn")
    expect(pat.locator(".your-turn")).to_contain_text("Round 2")
    screen.keyboard.press("?")
    screen.get_by_label("Use keyboard shortcuts").uncheck()
    screen.keyboard.press("Escape")
    screen.keyboard.press("t")
    tap(screen, "End the encounter")
    expect(pat.locator(".your-turn")).to_have_count(0)
    assert table.campaign.events.filter(kind="encounter.turn").count() == 3
    assert screen.evaluate("document.documentElement.scrollHeight") == 768
