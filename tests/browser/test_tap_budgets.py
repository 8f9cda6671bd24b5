"""How many taps the common things take, in every game. The browser does the counting."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from rules.registry import GAMES
from tests.support.tables import Table
from tests.support.visitors import invite_path

# Where a game has them: the chip for a tag, Edge or advantage, the ±1 of harm, and the party's rest.
CONTROLS = {
    "aoad": ("[name=helps]", None, "Rest"),
    "add": ("[name=gear]", "Health: one less", "Rest and heal"),
    "aasb": ("[name=advantage]", "HP: one less", "Bedrest"),
    "trilemma": ("[name=edge]", None, None),
    "adventure": ("[name=opposition][value='3']", "Damage: one more", None),
}
COUNT_TAPS = "addEventListener('pointerdown', () => sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1)"


def count_taps(page):
    page.add_init_script(COUNT_TAPS)
    page.evaluate(COUNT_TAPS)
    return page


@pytest.mark.parametrize("system", GAMES)
def test_the_common_things_keep_to_their_tap_budgets(db, visit, system):
    table = Table(system)
    chip, harm, rest = CONTROLS[system]
    screen = count_taps(visit(table.narrator, "table", laptop=True))
    phone = count_taps(visit(None, invite_path(table)))
    panel, log = screen.locator("#panel"), screen.locator(".log[data-log]")
    rolls, stat = log.locator(".entry[data-rolled]:has(.outcome)"), phone.locator("button.stat").first

    @contextmanager
    def within(taps, page, adds):
        before = adds.count()
        page.evaluate("sessionStorage.taps = 0")
        yield
        expect(adds.nth(before)).to_be_attached()
        assert 0 < page.evaluate("+sessionStorage.taps") <= taps

    def button(name, scope=screen):
        return scope.get_by_role("button", name=name, exact=True).first

    with within(3, phone, rolls):
        phone.keyboard.type("Priya")
        button("Join", phone).tap()
        button("Make one for me", phone).tap()
        expect(stat).to_be_in_viewport(ratio=1)
        stat.tap()
    expect(phone.locator("[aria-busy]")).to_have_count(0)
    with within(1, phone, rolls):
        stat.tap()
    expect(phone.locator("[aria-busy]")).to_have_count(0)
    with within(2, phone, rolls):
        phone.locator(f".sheet {chip}").first.tap()
        stat.tap()
    if harm:
        with within(1, phone, log.locator(".entry")):
            button(harm, phone).tap()
    with within(1, screen, log.locator(".undone")):
        button("Undo", log).click()

    with within(3, screen, phone.locator(".call")):
        button("Ask for a roll").click()
        panel.locator("[name=who]").first.click()
        panel.locator("footer .primary").first.click()
    button("Call off").click()
    expect(phone.locator(".call")).to_have_count(0)
    with within(3, screen, phone.locator(".call")):
        button("Ask for a roll").click()
        panel.locator("footer .primary").first.click()
    if rest:
        with within(2, screen, log.locator(".entry", has_text=re.compile("rest", re.I))):
            button(rest).click()
            panel.locator("footer .primary").click()
    with within(2, screen, screen.locator(".figure.concealed")):
        button("New NPC").click()
        screen.locator("[name=rung]").nth(2).click()
