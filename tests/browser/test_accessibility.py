"""Every kind of page and panel, found by crawling the demo, against WCAG 2.2 AA on a 320 px phone.

`make test` takes every third, and `make drills` all.
The `visit` fixture adds a check for script errors and CSP violations.
"""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings

from rules.registry import GAMES
from tests.support.drills import THOROUGH
from tests.support.servers import HOSTS
from tests.support.showcase import Showcase, crawl
from tests.support.tables import Table

AUDIT = """async ([scope, skipped, bothThemes]) => {
  // What floats over a scrolling list would be counted as hiding whatever happens to be under it.
  for (const each of document.querySelectorAll(".nav, .call, #nudge, footer, .preview")) {
    each.style.position = "static";
  }
  const faults = [];
  const run = async (theme, runOnly) => {
    document.documentElement.dataset.theme = theme;
    const options = { runOnly, resultTypes: ["violations"], preload: false, selectors: false };
    const { violations } = await axe.run({ include: [scope], exclude: skipped }, options);
    for (const { id, nodes: [node] } of violations) {
      faults.push(`${id} (${theme}): ${node.html.slice(0, 160)} ${node.failureSummary}`);
    }
  };
  await run("light", ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]);
  if (bothThemes) await run("dark", ["color-contrast"]);
  const box = document.querySelector(scope);
  if (box.scrollWidth > box.clientWidth) {
    const wide = [...box.querySelectorAll("*")].find((each) => each.getBoundingClientRect().right > 321);
    faults.push(`scrolls sideways: ${wide?.outerHTML.slice(0, 160)}`);
  }
  if (box.querySelector(".chart:not(:has(td))")) faults.push("chart without its figures");
  return faults;
}"""
SAMPLE = 3
OPEN = "path => htmx.ajax('GET', path, { target: '#panel' })"
# Pages that each game draws for itself, besides its sheets and screens. The rest are audited in one game.
OWN_PAGES = {"reference", "workshop"}


@pytest.fixture
def audit(visit, server):
    page = visit(None, "/legal/", viewport={"width": 320, "height": 640}, is_mobile=False)
    page.add_init_script(AXE_SCRIPT)

    def go(stop):
        page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
        if stop.device:
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": stop.device}
            page.context.add_cookies([{**cookie, "url": server.url(host=HOSTS[0])}])
        page.goto(server.url(stop.path, HOSTS[0]))

    def faults_in(stops, panels_in_both_themes):
        faults, at = [], None
        for stop in sorted(stops if THOROUGH else stops[::SAMPLE]):
            if at != (stop.device, stop.path):
                at = stop.device, stop.path
                go(stop)
            if stop.panel:
                page.evaluate(OPEN, stop.panel)
                assert page.locator("#panel[open] #panel-title").is_visible(), stop
                found = page.evaluate(AUDIT, ["#panel", [], panels_in_both_themes])
            else:
                # The log beside a page is the same as the log's own page.
                found = page.evaluate(AUDIT, ["html", [".side .log"], True])
            faults += [f"{stop.name}: {fault}" for fault in found]
        return "\n".join(faults)

    return faults_in


def test_every_page_and_panel_is_accessible(audit):
    showcase, seen = Showcase("aoad").furnish(), set()
    stops = [*crawl(showcase.doors() + showcase.other_doors(), seen)]
    stops += crawl(showcase.unlinked_doors(seen), seen)
    assert {"log", "session", "random_table", "tray", "form damage", "sign_in"} <= seen
    assert not (faults := audit(stops, panels_in_both_themes=True)), faults


@pytest.mark.parametrize("system", [slug for slug in GAMES if slug != "aoad"])
def test_what_each_game_draws_is_accessible_in_the_thick_of_play(audit, system):
    showcase = Showcase(system).furnish()
    showcase.start_trouble()
    seen = {"form coins", "form give_coins", "form add_condition"}  # the same in every game
    stops = [*crawl(showcase.doors(), seen, follow=lambda name: name in OWN_PAGES or "form " in name)]
    assert len(stops) > 10
    assert not (faults := audit(stops, panels_in_both_themes=False)), faults


def test_the_laptop_screen_with_its_menu_and_search_is_accessible(visit):
    table = Table()
    table.player.do(table.character(), "roll", ability="vigour")
    table.npc()
    page = visit(table.narrator, "table", laptop=True)
    page.evaluate(AXE_SCRIPT)
    faults = page.evaluate(AUDIT, ["html", [], True])
    page.get_by_role("button", name="Menu").click()
    faults += page.evaluate(AUDIT, ["#menu", [], True])
    page.keyboard.press("Escape")
    page.keyboard.press("/")
    page.locator("dialog[open] input").fill("wre")
    page.locator("dialog[open]").get_by_role("link", name="Wren").wait_for()
    assert faults + page.evaluate(AUDIT, ["dialog[open]", [], True]) == []


def test_the_audit_finds_a_fault_when_there_is_one(visit):
    page = visit(None, "/legal/", is_mobile=False)
    page.evaluate(AXE_SCRIPT)
    page.evaluate("document.querySelector('main').innerHTML = '<button></button><svg width=900></svg>'")
    faults = page.evaluate(AUDIT, ["html", [], True])
    assert [fault.split()[0] for fault in faults] == ["button-name", "scrolls"]
