"""What a page does, and leaves alone, while someone is using it."""

from playwright.sync_api import expect

from campaigns.models import Thing
from tests.support.posting import post_as

# As in Safari, which neither anchors scrolling nor moves an element without blurring it.
LIKE_SAFARI = "document.documentElement.style.overflowAnchor = 'none'; delete Element.prototype.moveBefore"


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True).first


def stays_put(control, change, then):
    was = control.bounding_box()
    change()
    expect(then).to_be_attached()
    assert abs(control.bounding_box()["y"] - was["y"]) <= 1


def test_a_live_update_moves_nothing_that_is_in_use(table, visit, server):
    wren = table.character(
        conditions=[{"name": "Soaked"}, {"name": "Lost"}], vigour={"base": 8, "current": 6}
    )
    narrator = post_as(server, table.narrator)
    for line in range(12):
        table.narrator.post("talk", text=f"Old news {line}")
    phone = visit(table.player, "sheet", wren)
    phone.evaluate(LIKE_SAFARI)
    lost = button(phone.locator(".rows li", has_text="Lost"), "End")

    def text(words):
        return phone.locator(".sheet").get_by_text(words).first

    # An item arrives above a thumb that is already down. The tap still ends the right condition.
    lost.evaluate("button => button.scrollIntoView({block: 'center'})")
    lost.hover()
    phone.mouse.down()
    narrator("do", wren, "add_item", **{"item.name": "Anvil", "item.kind": "pocket"})
    expect_true(phone, "pressing?.length || document.body.innerText.includes('Anvil')")
    phone.mouse.up()
    expect(phone.locator(".rows li", has_text="Lost")).to_have_count(0)
    assert [each.name for each in table.sheet(wren).conditions] == ["Soaked"]

    # A focused button keeps its place and its focus while a prompt arrives, out of sight above it.
    soaked = button(phone.locator(".rows li", has_text="Soaked"), "End")
    soaked.focus()
    offer = {"offer": {"consequences": ["complication", "damage:vigour"]}}
    stays_put(soaked, lambda: set_sheet(table, wren, narrator, **offer), phone.locator("[data-waiting]"))
    expect(soaked).to_be_focused()
    expect(phone.locator("[data-waiting]")).not_to_be_in_viewport()
    phone.locator("#nudge").tap()
    expect(phone.locator("[data-waiting]")).to_be_in_viewport()
    expect(phone.locator("#nudge")).to_be_hidden()

    # A ticked chip stays ticked, and still, when another arrives before it.
    chip = phone.get_by_label("Permission only")
    chip.tap()
    tool = {"item.name": "A very long ladder of seasoned ash", "item.kind": "tool"}
    stays_put(chip, lambda: narrator("do", wren, "add_item", **tool), text("seasoned ash"))
    expect(chip).to_be_checked()

    # A refusal outlives an update, as does the open menu.
    phone.route(
        "**/do/roll/", lambda route: route.fulfill(status=422, json={"reason": "Not just now."}), times=1
    )
    phone.locator(".stat").first.tap()
    expect(phone.locator("#refusal")).to_be_visible()
    button(phone, "Menu").tap()
    narrator("describe", wren, name="Wrenna")
    expect(phone).to_have_title("Wrenna · The Salt Road")
    with table.narrator.writing() as write:
        write.update_campaign(name="The Sugar Road")
    narrator("talk", text="Renamed")
    expect(phone.locator(".brand")).to_have_text("The Sugar Road")
    expect(phone).to_have_title("Wrenna · The Sugar Road")
    expect(phone.locator("#menu")).to_be_visible()
    expect(phone.locator(".sheet #refusal")).to_have_text("Not just now.")
    phone.keyboard.press("Escape")

    # Reading the log is not disturbed by what arrives at its top.
    old = phone.locator(".entry", has_text="Old news 2")
    old.evaluate("entry => entry.scrollIntoView({block: 'center'})")
    stays_put(old, lambda: narrator("talk", text="Fresh news"), phone.get_by_text("Fresh news", exact=True))

    # When a focused button goes, focus stays in its entry.
    phone.get_by_label("Table talk").fill("Oops")
    phone.keyboard.press("Enter")
    mine = phone.locator(".log .entry").first
    button(mine, "Erase message").focus()
    narrator("redact", table.last_event.number)
    expect(mine).not_to_contain_text("Oops")
    expect(mine).to_be_focused()

    # On a laptop the log scrolls by itself, and a page too short to scroll is held still as well.
    phone.set_viewport_size({"width": 1366, "height": 768})
    phone.locator(".side").evaluate("side => { side.style.overflowAnchor = 'none'; side.scrollTop = 400; }")
    old = phone.locator(".entry", has_text="Old news 9")
    stays_put(old, lambda: narrator("talk", text="Later news"), phone.get_by_text("Later news", exact=True))
    phone.set_viewport_size({"width": 1366, "height": 2400})
    soaked.focus()
    stays_put(soaked, lambda: narrator("do", wren, "add_item", **{"item.name": "Eel"}), text("Eel"))

    # So is one at its very top, when something above the thumb goes.
    phone.set_viewport_size({"width": 390, "height": 3000})
    phone.evaluate("scrollTo(0, 0)")
    gone = phone.locator(".sheet:not(:has([data-waiting]))")

    def withdraw():
        soaked.dispatch_event("pointerdown", {"pointerType": "touch"})
        soaked.dispatch_event("pointerup")
        set_sheet(table, wren, narrator, offer=None)

    phone.clock.set_fixed_time(0)  # the thumb lingers, however slow this machine is
    stays_put(soaked, withdraw, gone)


def set_sheet(table, thing, narrator, **fields):
    with table.narrator.writing() as write:
        thing = Thing.objects.get(pk=thing.pk)
        write.update(thing, undoable=False, data={**thing.data, "sheet": {**thing.data["sheet"], **fields}})
    narrator("talk", text="Well?")  # wakes the server, which did not see that write


def test_back_early_taps_and_device_settings(table, visit, server):
    phone = visit(table.player, "stash", reduced_motion="no-preference")
    panel, things = phone.locator("#panel"), table.player.viewer.things("character")

    # A tap before the script has loaded waits for it.
    held = []
    phone.route("**/site.*js", lambda route: held.append(route), times=1)
    phone.goto(server.url(table.player.url("new_character"), "table.test"), wait_until="commit")
    phone.get_by_label("Name").fill("Early")
    button(phone, "Make one for me").tap()
    assert "Early" not in phone.url
    # Nor does a second tap, while the next page loads, make a second character.
    phone.evaluate("""document.addEventListener("rushlight:done", ({ detail: { form } }) => {
        setTimeout(() => form.requestSubmit());
    })""")
    held[0].continue_()
    expect(phone.locator("h1")).to_have_text("Early")
    assert [thing.name for thing in things] == ["Early"]
    sheet = phone.url

    # Back closes a panel, which keeps its text. With nothing open, one Back leaves.
    add = button(phone.locator(".section", has_text="Conditions"), "Add")
    add.tap()
    panel.get_by_role("textbox").fill("Half a thought")
    scrolled = phone.evaluate("scrollY")
    phone.evaluate("history.back()")
    expect(panel).to_be_hidden()
    assert (phone.url, phone.evaluate("scrollY")) == (sheet, scrolled)
    add.tap()
    expect(panel.get_by_role("textbox")).to_have_value("Half a thought")
    panel.locator("footer .primary").tap()
    expect(panel).to_be_hidden()
    add.tap()
    expect(panel.get_by_role("textbox")).to_have_value("")
    phone.touchscreen.tap(100, 20)
    expect(panel).to_be_hidden()
    phone.evaluate("history.back()")
    phone.wait_for_url("**/new-character/")
    phone.go_forward()

    button(phone, "Menu").tap()
    button(phone, "Theme and sound").tap()
    expect(phone.get_by_label("Keep the screen awake")).to_be_disabled()  # plain http
    for setting in ("Dark", "Sound", "Buzz"):
        panel.get_by_label(setting).check()
    phone.add_init_script("""
        window.felt = [];
        navigator.vibrate = () => felt.push("buzz");
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => felt.push("sound");
        addEventListener("animationstart", (event) => felt.push(event.animationName));
        requestAnimationFrame(function first() {
            if (document.body) window.firstPaint = getComputedStyle(document.documentElement).colorScheme;
            else requestAnimationFrame(first);
        });
    """)
    phone.reload()
    phone.get_by_label("Secret").check()
    phone.locator(".stat").first.tap()
    expect(phone.locator(".latest .outcome")).to_be_visible()
    assert phone.evaluate("firstPaint") == "dark"
    for feeling in ("buzz", "sound", "tumble"):
        expect_true(phone, f"felt.includes('{feeling}')")
    phone.emulate_media(reduced_motion="reduce")
    expect(phone.locator(".latest .die svg").first).to_have_css("animation-name", "none")

    # A standing switch shows wherever the page has got to.
    phone.get_by_role("link", name="Journal").tap()
    expect(phone.locator(".nav").get_by_role("button", name="Secret")).to_be_in_viewport()


def expect_true(page, expression):
    page.wait_for_function(f"() => {expression}")
