"""Lost replies, an expired sign-in, and no connection at all."""

from playwright.sync_api import expect

from tests.support.posting import post_as

KEPT = """async () => {
    const names = await caches.keys();
    const requests = names.length ? await (await caches.open(names[0])).keys() : [];
    const read = async (key) => (await caches.match(key, {ignoreVary: true}))?.text();
    return Promise.all(requests.map(read));
}"""


def test_a_lost_reply_never_rolls_twice_and_an_expired_sign_in_loses_no_text(table, visit, server):
    wren = table.character()
    phone = visit(table.player, "sheet", wren)
    rolls, question = table.campaign.events.filter(rolled=True), phone.locator("#question")
    before = rolls.count()

    loaded = phone.evaluate(
        "[...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')]"
        ".filter(each => each.transferSize).map(each => [each.name, each.transferSize])"
    )
    assert len(loaded) <= 8, loaded
    assert sum(size for _name, size in loaded) <= 80_000, loaded

    def drop_the_reply(route):
        request = route.request
        with server.client(table.player) as client:
            key = {"Rushlight-Key": request.headers["rushlight-key"]}
            form = {"Content-Type": "application/x-www-form-urlencoded"}
            client.post(table.player.url("do", wren, "roll"), content=request.post_data, headers=key | form)
        route.abort()

    phone.evaluate("dispatchEvent(new Event('pagehide'))")  # the live feed is down too
    phone.route("**/do/roll/", drop_the_reply)
    phone.locator(".stat").first.tap()
    expect(question).to_contain_text("No answer from the server")
    assert rolls.count() == before + 1
    phone.unroute("**/do/roll/")

    # Giving up and tapping again is a retry too. This time the answer is slow.
    held = []
    phone.route("**/do/roll/", lambda route: held.append(route), times=1)
    question.get_by_role("button", name="Leave it").tap()
    expect(question).to_be_hidden()
    phone.locator(".stat").first.tap()
    expect(phone.locator(".stat").first).to_have_attribute("aria-busy", "true")
    expect(phone.get_by_text("Waiting for the server")).to_be_visible()
    held[0].continue_()
    expect(phone.locator(".latest .outcome")).to_be_visible()
    expect(phone.get_by_text("Waiting for the server")).to_be_hidden()
    assert rolls.count() == before + 1

    phone.route("**/do/roll/", drop_the_reply, times=3)
    phone.locator(".stat").first.tap()
    question.get_by_role("button", name="Try again").tap()
    expect(phone.locator(".log .outcome")).to_have_count(2)
    assert rolls.count() == before + 2

    phone.get_by_role("button", name="Write").tap()
    phone.get_by_role("textbox", name="Notes").fill("The miller lied")
    table.player.person.devices.all().delete()
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    question.get_by_role("button", name="Keep my text").tap()
    phone.get_by_role("button", name="Save").tap()
    expect(phone.locator("#refusal")).to_contain_text("signed out")
    expect(phone.get_by_role("textbox", name="Notes")).to_have_value("The miller lied")


def test_a_players_own_sheet_opens_offline_until_they_lose_their_seat(table, visit, server):
    wren, bram = table.character(), table.character("Bram", table.other)
    narrator = post_as(server, table.narrator)
    phone = visit(table.player, "sheet", bram, host="127.0.0.1")

    def wait_until(holds):
        for _look in range(150):
            if holds(kept := " ".join(filter(None, phone.evaluate(KEPT)))):
                return kept
            phone.wait_for_timeout(100)
        raise AssertionError(kept[-500:])

    assert "Bram" not in wait_until(lambda kept: '"copies"' in kept)
    assert not phone.context.new_cdp_session(phone).send("Page.getAppManifest")["errors"]
    narrator("do", wren, "add_condition", name="Soaked")
    wait_until(lambda kept: "Soaked" in kept)

    phone.goto("about:blank")
    server.stop()
    try:
        phone.goto(server.url(table.player.url("sheet", bram)))
        expect(phone.locator("h1")).to_have_text("The server is out of reach")
        phone.get_by_role("link", name="The rules").tap()
        expect(phone.get_by_role("heading", name="Our rulings")).to_be_visible()
        phone.goto(server.url(table.player.url("sheet", wren)))
        expect(phone.locator(".sheet")).to_contain_text("Soaked")
        expect(phone.locator(".banner")).to_contain_text("1 minute ago")
        expect(phone.locator(".sheet button:enabled")).to_have_count(0)
        expect(phone.locator(".stats")).to_have_css("display", "grid")
    finally:
        server.start()
    phone.add_init_script("navigator.wakeLock.request = async () => void (window.keptAwake = true)")
    phone.get_by_role("button", name="Try again").tap()
    phone.wait_for_selector("html[data-connected]", state="attached")
    assert phone.evaluate("keptAwake")

    narrator("remove_seat", table.player.seat)
    expect(phone.locator("body[data-live]")).to_have_count(0)
    wait_until(lambda kept: not kept)
