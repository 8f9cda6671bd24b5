from playwright.sync_api import expect

from tests.support.tables import Table


def test_a_narrator_prepares_a_foe_on_a_phone_and_puts_copies_in_play(visit):
    table = Table()
    wren = table.character("Wren")
    page = visit(table.narrator, "/workshop/aoad/")
    card = page.locator(".creature")

    page.get_by_role("button", name="Troublesome").click()
    expect(card).to_contain_text("Against a sample party")
    name = card.locator("h2").inner_text()
    card.get_by_label("Lock the name").check()
    card.get_by_role("button", name="Reroll").click()
    expect(card.get_by_label("Undo the last change")).to_be_visible()
    expect(card.locator("h2")).to_have_text(name)
    card.get_by_role("button", name="Harder").click()
    expect(card.locator(".rung")).to_have_text("Challenging")

    card.get_by_role("button", name="Edit").click()
    page.locator("[name='about.name']").fill("Wolf")
    for ability in ("cunning", "vigour", "willpower"):
        page.locator(f"[name='{ability}.base'][value='4']").check()
    expect(page.locator("#panel .preview")).to_have_text("Difficulty: Nearest to Petty")
    page.locator("#panel").get_by_role("button", name="Save").click()
    expect(page.locator("#panel")).to_be_hidden()
    card.get_by_role("button", name="Save to bestiary").click()
    expect(card).to_contain_text("In your bestiary")

    page.goto(page.url.replace("/workshop/aoad/", table.narrator.url("bestiary")))
    page.get_by_role("link", name="Wolf").click()
    expect(card).to_contain_text("Wren’s chance to win a one-on-one")
    card.get_by_label("How many copies").fill("2")
    card.get_by_role("button", name="Put in play").click()
    expect(card).to_contain_text("In play, hidden: Wolf 1, Wolf 2")

    table.narrator.do(wren, "consequence", first="injury:vigour")
    expect(card).to_contain_text("Nobody in the party is fit")
