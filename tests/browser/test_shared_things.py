"""Pictures, the stash and clocks, as a narrator and a player meet them."""

from PIL import Image, ImageDraw
from playwright.sync_api import expect

from campaigns.journal.operations import create_page
from campaigns.journal.pages import Wording
from tests.support.tables import Table


def test_a_map_a_clock_and_the_stash_reach_the_players_phone(visit, tmp_path):
    table = Table()
    wren = table.character(items=[{"name": "Brass key"}])
    with table.narrator.writing() as write:
        create_page(write, Wording.checked({"title": "The Mill"}), audience="*")
    drawing = Image.new("RGB", (900, 600), "tan")
    ImageDraw.Draw(drawing).ellipse((200, 150, 700, 450), "steelblue")
    drawing.save(tmp_path / "The lake.png")
    laptop, phone = visit(table.narrator, "gallery", laptop=True), visit(table.player, "sheet", wren)
    panel = laptop.locator("#panel")

    laptop.get_by_role("button", name="Add a picture").click()
    panel.locator("[type=file]").set_input_files(tmp_path / "The lake.png")
    panel.locator("footer .primary").click()
    laptop.locator(".map img").click(position={"x": 150, "y": 100})
    panel.get_by_label("The Mill").check()
    panel.locator("footer .primary").click()
    expect(laptop.locator(".pins a")).to_have_count(1)
    laptop.get_by_role("button", name="Show to the table").click()
    shown = phone.locator(".shown")
    expect(shown.get_by_role("link", name="The Mill")).to_be_visible()
    expect(shown.locator("img")).to_have_js_property("complete", True)
    assert shown.locator("img").evaluate("image => image.naturalWidth")
    for page in (phone, laptop):
        page.locator(".shown").get_by_role("button", name="Close").click()
    phone.reload()
    expect(shown).to_be_hidden()

    phone.get_by_role("button", name="Edit, and more").tap()
    phone.locator("#panel [type=file]").set_input_files(tmp_path / "The lake.png")
    expect(phone.locator("img.portrait")).to_be_visible()

    laptop.goto(laptop.url.split("pictures/")[0] + "stash/")
    phone.locator("li", has_text="Brass key").get_by_role("button").last.tap()
    phone.locator("#panel").get_by_role("button", name="Stash").tap()
    laptop.get_by_role("button", name="Take Brass key").click()
    panel.locator("footer .primary").click()
    expect(phone.locator(".log")).to_contain_text("Wren takes Brass key from the stash")

    for page in (phone, laptop):
        page.get_by_role("link", name="Table", exact=True).click()
    laptop.get_by_role("button", name="New clock").click()
    panel.get_by_label("What is coming").fill("The flood")
    panel.get_by_label("Players can see it").check()
    panel.locator("footer .primary").click()
    laptop.get_by_role("button", name="Tick The flood").click(click_count=3)
    expect(phone.locator(".clocks .on")).to_have_count(3)
