"""Takes the README's pictures from the demo: `python scripts/screenshots.py`. It needs Chromium on PATH."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import islice
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "docs" / "screenshots"
MOST_BYTES = 100_000
GAMES = len(list(ROOT.glob("rules/*/demo.toml")))


@contextmanager
def demo() -> Iterator[dict[str, str]]:
    """A demo server's links, by "game role"."""
    command = [sys.executable, "-m", "rushlight", "serve", "--demo", "--port", "0"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            lines = (line.split() for line in server.stdout or () if "/demo/" in line)
            yield {f"{game} {role}": link for game, role, link in islice(lines, 2 * GAMES)}
        finally:
            server.terminate()


def visit(browser: Browser, link: str, *, phone: bool = False, dark: bool = False) -> Page:
    page = browser.new_page(
        viewport={"width": 390, "height": 844} if phone else {"width": 1366, "height": 768},
        device_scale_factor=2 if phone else 1,
        has_touch=phone,
        color_scheme="dark" if dark else "light",
        reduced_motion="reduce",
        locale="en-GB",
    )
    page.goto(link)
    page.wait_for_selector("html[data-connected]", state="attached")
    return page


def roll(page: Page, stat: str, *faces: int) -> None:
    """With real dice, so that the picture is the same each time."""
    page.get_by_label("Real dice").check()
    page.get_by_role("button", name=stat).click()
    for face in faces:
        with page.expect_response(lambda response: response.request.method == "POST"):
            page.locator("#question[open]").get_by_role("button", name=str(face), exact=True).click()
    page.wait_for_selector(".latest .fresh")
    page.get_by_label("Real dice").uncheck()


def save(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur() ?? document.fonts.ready")
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    path = FOLDER / name
    for colours in (256, 128, 64):
        picture.quantize(colours, Image.Quantize.FASTOCTREE).save(path, optimize=True)
        if path.stat().st_size < MOST_BYTES:
            return
    sys.exit(f"{path} is over {MOST_BYTES} bytes.")


def main() -> None:
    with demo() as links, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        sheet = visit(browser, links["aoad player"], phone=True)
        sheet.get_by_label("Pick locks").check()
        roll(sheet, "Cunning", 3, 10)
        save(sheet, "sheet.png")

        screen = visit(browser, links["aoad narrator"])
        screen.wait_for_selector("[data-here]")
        save(screen, "screen.png")

        workshop = visit(browser, links["aasb narrator"], dark=True)
        workshop.get_by_role("button", name="Menu").click()
        workshop.locator("#menu").get_by_role("link", name="NPC workshop").click()
        workshop.locator(".ladder button").nth(2).click()
        workshop.wait_for_selector(".forecast")
        save(workshop, "workshop.png")


if __name__ == "__main__":
    main()
