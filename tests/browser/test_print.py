"""Everything printable, rendered to PDF from the dark theme."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from campaigns.core.starting import take_seat
from campaigns.models import Thing
from rules.registry import GAMES
from tests.support.journal import write_page
from tests.support.tables import Table

# Set this to a folder to look at the PDFs.
KEEP_IN = os.environ.get("KEEP_PDFS")


def test_each_sheet_card_and_page_prints_on_one_page(db, visit, server):
    narrator = Table().narrator
    laptop = visit(narrator, "/legal/", laptop=True, color_scheme="dark")

    def pages(name, path, *sizes):
        laptop.goto(server.url(path, "table.test"))
        laptop.evaluate("document.fonts.ready.then(() => {})")
        pdfs = {size: laptop.pdf(format=size) for size in sizes}
        for size, pdf in pdfs.items() if KEEP_IN else ():
            Path(KEEP_IN, f"{name}-{size}.pdf").write_bytes(pdf)
        return {len(re.findall(rb"/Type /Page\b", pdf)) for pdf in pdfs.values()}

    for system in GAMES:
        table = Table(system)
        take_seat(table.campaign, narrator.person, "narrator")
        wren = table.character()
        # A4 is the narrower paper and Letter the shorter.
        assert pages(system, table.narrator.url("print_sheet", wren), "A4", "Letter") == {1}
        assert pages(f"{system}-blank", f"/blank-sheets/{system}/", "Letter") == {1}

    hoarder = table.character("Magpie", items=[{"name": f"Shiny thing {count}"} for count in range(30)])
    assert pages("crowded", table.narrator.url("print_sheet", hoarder), "Letter") == {1}
    expect(laptop.locator(".paper")).to_contain_text("Shiny thing 29")

    for rung in re.findall(r'name="rung" value="(.*?)"', table.narrator.get("table").text)[:4]:
        table.narrator.post("improvise", rung=rung)
    assert Thing.objects.filter(kind="npc").count() == 4
    assert pages("cards", table.narrator.url("npc_cards"), "Letter") == {1}
    assert pages("invite", narrator.url("invite_card"), "Letter") == {1}
    page = write_page(
        narrator,
        "The mill",
        "## Rumours\n\nThe wheel turns at night.\n\n> Keep out.\n\n- flour\n- %%a ghost%%",
    )
    assert pages("journal", narrator.url("page", page), "Letter") == {1}
    laptop.emulate_media(media="print")
    expect(laptop.locator(".prose")).to_have_css("color", "rgb(0, 0, 0)")
    expect(laptop.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
