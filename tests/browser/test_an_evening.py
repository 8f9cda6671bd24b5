"""A first evening, from an empty server, with a narrator's laptop and two phones."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from campaigns.accounts.owner import owner_path
from tests.support.browsers import type_dice


def button(scope, name, **options):
    return scope.get_by_role("button", name=name, **options)


def join(visit, invite, name):
    phone = visit(None, invite)
    phone.get_by_label("Your name").fill(name)
    button(phone, "Join").tap()
    phone.wait_for_url("**/new-character/")
    return phone


def test_an_evening_of_adventures_on_a_dime(visit, server):
    laptop = visit(None, owner_path(), laptop=True)
    laptop.get_by_label("name").first.fill("Marta")
    for field in laptop.locator("[type=password]").all():
        field.fill("a long quiet evening")
    laptop.locator("main button.primary").click()
    laptop.get_by_label("Campaign name").fill("The Salt Road")
    button(laptop, "Start the campaign").click()
    laptop.wait_for_url("**/c/**")
    campaign = re.match(r".*/c/\w+/", laptop.url)[0]
    laptop.goto(f"{campaign}invite/")
    button(laptop, "Let phones in").click()
    expect(laptop.locator(".qr")).to_be_visible()
    expect(button(laptop, "Keep phones out")).to_be_visible()
    invite = urlsplit(laptop.locator("main input[readonly]").input_value()).path
    button(laptop, "Keep phones out").click()  # these phones are on loopback
    expect(button(laptop, "Let phones in")).to_be_visible()
    laptop.goto(f"{campaign}table/")
    log, panel = laptop.locator(".log"), laptop.locator("#panel")

    # From the invite to a roll on the narrator's screen: a name and three taps.
    priya = join(visit, invite, "Priya")
    button(priya, "Make one for me").tap()
    button(priya, "Cunning").tap()
    expect(log.locator(".throw")).to_have_count(1)
    expect(priya.locator(".latest .outcome")).to_have_text(log.locator(".outcome").inner_text())

    tom = join(visit, invite, "Tom")
    tom.get_by_label("Name").fill("Zephyrine")  # on no name list, so nobody generated shares it
    button(tom, "Guide me").tap()
    tom.get_by_label("d10 Diligent").check()
    expect(tom.locator(".preview")).to_contain_text("2 too many")
    tom.get_by_label("d6 Cautious").check()
    button(tom, "Next").tap()
    tom.get_by_role("textbox", name="Job").fill("Ferry pilot")
    tom.reload()
    expect(tom.get_by_role("textbox", name="Job")).to_have_value("Ferry pilot")
    for step, finish in (("Job", "Next"), ("Feature", "Next"), ("Equipment", "Join the story")):
        expect(tom.get_by_role("heading", name=step)).to_be_visible()
        with tom.expect_response("**suggest*"):
            button(tom, "Suggest").tap()
        expect(tom.locator("#step[data-conflict]")).to_be_visible()
        button(tom, finish).tap()
    pilot = laptop.locator(".figure", has_text="Zephyrine")
    expect(pilot.locator("[data-here]")).to_be_visible()

    button(laptop, "New NPC").click()
    button(laptop, "Troublesome").click()
    foe = laptop.locator(".figure.concealed")
    name = foe.locator("h3").inner_text()
    assert sum(map(int, foe.locator(".die b").all_inner_texts())) == 24
    button(foe, "Reveal").click()
    expect(tom.locator(".log")).to_contain_text(f"You meet {name}")

    button(laptop, "Contest").first.click()
    for contestant in ("Zephyrine", name):
        row = panel.locator(".unfold", has=laptop.get_by_label(contestant, exact=True))
        row.get_by_label(contestant, exact=True).check()
        row.get_by_label("Vigour", exact=True).check()
    panel.get_by_label("A conflict").check()
    panel.get_by_label("Real dice").check()
    panel.locator("footer .primary").click()
    type_dice(laptop, 9, 2)
    button(tom.locator(".prompt"), "Spare them").tap()
    expect(log).to_contain_text(f"Zephyrine spares {name}")

    def damage(ability):
        button(pilot, "Damage").click()
        expect(panel.get_by_role("heading")).to_contain_text("Damage")
        panel.get_by_label(ability).check()
        panel.locator("footer .primary").click()
        expect(tom.locator(".stat.lowered")).to_contain_text(ability)

    damage("Willpower")
    button(log.locator(".entry", has_text="takes Damage"), "Undo").click()
    expect(tom.locator(".stat.lowered")).to_have_count(0)

    # Priya's phone sleeps through the damage and a restart of the server.
    priya.evaluate("dispatchEvent(new Event('pagehide'))")
    damage("Vigour")
    server.restart()
    button(laptop, "Rest", exact=True).click()
    expect(panel.locator(".preview")).to_contain_text("Zephyrine’s Vigour: d8 → d10")
    panel.locator("footer .primary").click()
    expect(tom.locator(".stat.lowered")).to_have_count(0)
    expect(priya.locator(".log")).not_to_contain_text("A rest")
    priya.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(priya.locator(".log .entry").first).to_contain_text("A rest in good conditions")
    caught_up = priya.locator(".log .entry").evaluate_all(
        "entries => entries.map(entry => entry.dataset.sentence)"
    )
    priya.reload()
    loaded = priya.locator(".log .entry").evaluate_all(
        "entries => entries.map(entry => entry.dataset.sentence)"
    )
    assert caught_up[: len(loaded)] == loaded
