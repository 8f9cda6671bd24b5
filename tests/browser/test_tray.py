from playwright.sync_api import expect

from tests.support.browsers import type_dice


def test_the_tray_from_typing_to_real_dice(table, visit):
    page = visit(table.player, "log")
    page.get_by_role("button", name="Dice", exact=True).click()
    tray = page.locator("#panel")
    box, result = tray.get_by_label("Dice to roll"), tray.locator(".tray-result")

    def tap(*names):
        for name in names:
            tray.get_by_role("button", name=name, exact=True).click()

    tap("Roll a d20")
    expect(result).to_contain_text("Pat rolls 1d20")

    box.fill("1d6 1d20")
    expect(tray.locator("mark")).to_have_text("1d20")

    box.fill("")
    tap("Add a d6", "Add a d6", "+1", "+1", "Add a d4", "Adv: Advantage", "Adv: Advantage")
    expect(box).to_have_value("2d6+d4+2")
    box.fill("3d6<10")
    expect(tray.locator(".tray-reading")).to_contain_text("38%")

    tray.get_by_text("Real dice").click()
    tap("Roll")
    type_dice(page, 1, 2, 3)
    expect(result).to_contain_text("Success")
    expect(box).to_have_value("")

    tap("3d6<10")
    type_dice(page, 6, 6, 6)
    expect(result).to_contain_text("Failure")
    tap("Ask fate")
    type_dice(page, 3)
    expect(result).to_contain_text("Yes, with a surprise")

    tap("Close")
    page.locator("main").evaluate(
        "main => main.insertAdjacentHTML('afterbegin', '<button data-roll=d4+1>cubs</button>')"
    )
    page.get_by_role("button", name="cubs").click()
    type_dice(page, 4)
    expect(page.locator(".toast")).to_contain_text("Pat rolls 1d4 + 1")
    assert len([line for line in table.narrator.log() if line.startswith(("Pat rolls", "Pat:"))]) == 5
