"""A game played with nothing but a keyboard, and heard through the live region."""

from playwright.sync_api import expect

from tests.support.visitors import invite_path

HAS_FOCUS = "element => element === document.activeElement"
FOCUS_SHOWS = """element => {
  const chip = element.closest(".chip") ?? element;
  const styles = [getComputedStyle(element), getComputedStyle(chip), getComputedStyle(chip, "::before")];
  const drawn = styles.some((style) => style.outlineStyle !== "none" && style.opacity !== "0");
  const { x, y, width, height } = element.getBoundingClientRect();
  return drawn && element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def tab_to(target, backwards=False):
    """Press Tab until the target has the focus, which must be drawn and not covered."""
    expect(target).to_be_visible()
    for _ in range(80):
        if target.evaluate(HAS_FOCUS):
            assert target.evaluate(FOCUS_SHOWS)
            return target.page.keyboard
        target.page.keyboard.press("Shift+Tab" if backwards else "Tab")
    raise AssertionError(f"Tab never reaches {target}")


def press(scope, name, role="button", backwards=False):
    key = "Enter" if role in ("button", "link") else "Space"
    tab_to(scope.get_by_role(role, name=name).first, backwards).press(key)


def roll_real_dice(page, *faces):
    for face in faces:
        with page.expect_response(lambda response: response.request.method == "POST"):
            press(page.locator("#question[open]"), str(face))


def test_a_game_is_played_by_keyboard_alone(visit, table):
    narrator = visit(table.narrator, "table", laptop=True)
    player = visit(None, invite_path(table), laptop=True)
    heard, panel = narrator.locator("#announcer"), player.locator("#panel")

    tab_to(player.get_by_label("Your name")).type("Priya\n")
    player.wait_for_url("**/new-character/")
    tab_to(player.get_by_label("Name")).type("Wren\n")
    player.wait_for_selector("html[data-connected] .stats")

    press(player, "Advantage", "checkbox")
    press(player, "Real dice", "checkbox")
    press(player, "Cunning", backwards=True)
    roll_real_dice(player, 1, 3)
    expect(heard).to_have_text("Wren rolls Cunning. The die shows 3, with 1 dropped: Complication.")
    expect(player.locator("#announcer")).to_have_text(heard.inner_text())
    expect(player.get_by_role("button", name="Cunning").first).to_be_focused()
    press(player, "Real dice", "checkbox")

    press(player, "Damage")
    press(panel, "Vigour", "checkbox")
    press(panel, "Damage")
    expect(heard).to_contain_text("Wren takes Damage")
    expect(player.locator(".sheet").get_by_role("button", name="Damage", exact=True)).to_be_focused()
    press(narrator.locator(".log"), "Undo")
    expect(player.locator(".log .undone")).to_have_count(1)

    press(narrator, "New NPC", backwards=True)
    press(narrator.locator("#rungs"), "Moderate")
    expect(narrator.locator(".figure.concealed")).to_be_visible()
    press(narrator, "Ask for a roll", backwards=True)
    press(narrator.locator("#panel"), "Willpower")
    press(player.locator(".call"), "Willpower", backwards=True)
    expect(heard).to_contain_text("Wren rolls Willpower")

    tab_to(player.get_by_label("Table talk")).type("Who goes there?\n")
    expect(heard).to_have_text("Priya: Who goes there?")
    press(player.locator(".nav"), "Dice", backwards=True)
    tab_to(panel.locator("input[name=expression], input:not([type])").first).type("1d20\n")
    expect(heard).to_contain_text("rolls 1d20")
    player.keyboard.press("Escape")
    expect(player.locator(".nav").get_by_role("button")).to_be_focused()

    press(player, "Journal", "link", backwards=True)
    press(player, "New page", "link")
    tab_to(player.get_by_label("Title")).type("The ford")
    tab_to(player.locator("#text")).type("We crossed at dusk.")
    press(player, "Save")
    expect(player.locator(".prose").first).to_have_text("We crossed at dusk.")
