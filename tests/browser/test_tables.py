from playwright.sync_api import expect

from tests.support.browsers import type_dice


def test_a_pasted_table_is_rolled_and_its_result_becomes_an_item(table, visit):
    wren = table.character()
    narrator = visit(table.narrator, "new_tables", laptop=True)
    narrator.get_by_label("Type or paste").fill("d4 Pockets\n1-2 Purse: 1d6 coins\n2-4 A thimble")
    narrator.get_by_role("button", name="Preview").click()
    narrator.get_by_label("Renumber").check()
    narrator.get_by_label("Share with the players").check()
    narrator.get_by_role("button", name="Save").click()
    expect(narrator.get_by_role("row", name="3–4 A thimble 50%")).to_be_visible()

    player = visit(table.player, "random_tables")
    player.get_by_text("Real dice").click()
    player.get_by_role("button", name="Roll on Pockets").click()
    type_dice(player, 2, 5)
    expect(narrator.get_by_label("Latest result")).to_contain_text("Purse: 5 coins")

    player.get_by_role("button", name="Use as…").click()
    player.get_by_role("button", name="An item").click()
    player.get_by_role("button", name="Add an item").click()
    expect(player.locator("#panel")).to_be_hidden()
    item = table.sheet(wren).items[-1]
    assert (item.name, item.text) == ("Purse", "5 coins")
