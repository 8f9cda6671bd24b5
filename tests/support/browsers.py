"""Real browsers on the real server. A test fails if a page logs a script error or a CSP violation."""

import os
import shutil

import pytest
from django.conf import settings

from tests.support.servers import HOSTS, Server

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
UNWANTED = (
    # Chromium draws its own toolbars as web pages, at half a second of CPU for each window.
    "InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,WebUIReloadButton",
    "WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup",
    # The flag replaces Playwright's own list, which keeps the browser steady and off the network.
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades",
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints",
    "PaintHolding,PreconnectToSearch,SkipListAccountsWithoutGaiaCookies",
)


@pytest.fixture(scope="session")
def running_server(django_db_setup):
    with Server(settings.DATA_FOLDER) as server:
        yield server


@pytest.fixture
def server(running_server, transactional_db):
    before = len(running_server.stderr())
    yield running_server
    assert "Traceback" not in running_server.stderr()[before:], running_server.stderr()[before:]


@pytest.fixture(scope="session")
def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not path:
        missing = "Browser tests need Chromium on PATH. On Debian or Ubuntu: apt install chromium"
        pytest.fail(missing) if os.environ.get("CI") == "true" else pytest.skip(missing)
    from playwright.sync_api import expect, sync_playwright

    # Playwright's event loop makes Django think that the test is async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    expect.set_options(timeout=15_000)
    rules = ", ".join(f"MAP {host} 127.0.0.1" for host in HOSTS)
    with sync_playwright() as playwright:
        args = [
            f"--host-resolver-rules={rules}",
            "--no-proxy-server",
            f"--disable-features={','.join(UNWANTED)}",
        ]
        browser = playwright.chromium.launch(executable_path=path, args=args)
        yield browser
        browser.close()


@pytest.fixture
def visit(server, chromium):
    """`visit(member, "sheet", wren)` opens a phone, unless `laptop=True`. `visit(None, "/")`: a stranger."""
    contexts, faults = [], []

    def note(message):
        if message.type == "error" and "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(member, route, *args, laptop=False, host=HOSTS[0], **options):
        context = chromium.new_context(
            **{**(LAPTOP if laptop else PHONE), "reduced_motion": "reduce", **options}
        )
        context.set_default_timeout(15_000)
        contexts.append(context)
        if member:
            cookie = {
                "name": settings.SESSION_COOKIE_NAME,
                "value": member.device,
                "url": server.url(host=host),
            }
            context.add_cookies([cookie])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("console", note)
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(server.url(route if route.startswith("/") else member.url(route, *args), host))
        if page.locator("body[data-live]").count():
            page.wait_for_selector("html[data-connected]", state="attached")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def type_dice(page, *faces):
    """Answer the real-dice keypad."""
    for face in faces:
        with page.expect_response(lambda response: response.request.method == "POST"):
            page.locator("#question[open]").get_by_role("button", name=str(face), exact=True).click()
