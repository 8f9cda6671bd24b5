from datetime import date

from playwright.sync_api import expect

from tests.support.tables import Table


def test_a_session_is_planned_played_and_told_across_two_time_zones(visit):
    table = Table("add")
    wren = table.character(xp=0)
    narrator = visit(table.narrator, "campaign", laptop=True, timezone_id="Europe/London", locale="en-GB")
    player = visit(table.player, "campaign", timezone_id="America/New_York", locale="en-GB")

    narrator.get_by_role("button", name="Plan the first session").click()
    narrator.get_by_label("When").fill(f"{date.today().year + 1}-07-01T19:30")
    expect(narrator.get_by_label("Time zone")).to_have_value("Europe/London")
    narrator.get_by_role("button", name="Save").click()
    expect(narrator.locator(".when")).to_contain_text("19:30 British Summer Time")
    expect(player.locator(".when")).to_contain_text("14:30 Eastern Daylight Time")
    player.get_by_role("button", name="Coming").click()
    expect(narrator.locator(".facts")).to_contain_text("Nia, Pat")
    expect(player.locator(".when")).to_contain_text("14:30 Eastern Daylight Time")

    narrator.get_by_role("button", name="Start session").click()
    expect(player.get_by_text("is under way")).to_be_visible()
    narrator.get_by_role("link", name="Go to the table").click()
    narrator.get_by_role("button", name="End session").click()
    expect(player.get_by_text("There is no recap yet.")).to_be_visible()
    assert table.sheet(wren).xp == 1

    narrator.get_by_role("link", name="Check and publish the recap").click()
    narrator.get_by_role("button", name="Publish").click()
    expect(player.locator(".prose")).to_have_text("At the table: Wren.")

    player.get_by_role("link", name="Read the whole recap").click()
    player.get_by_role("button", name="Copy as text").click()
    player.evaluate("document.body.append(Object.assign(document.createElement('textarea'), {id: 'chat'}))")
    player.locator("#chat").press("ControlOrMeta+v")
    expect(player.locator("#chat")).to_have_value("Recap of Session 1\n\nAt the table: Wren.")
