"""Markup typed into any field stays text: on pages, in pushes, in file names and in calendar files."""

import html
import json
import re
import zipfile
from io import BytesIO
from urllib.parse import urlencode

import pytest

from rules.registry import GAMES
from tests.access.crawling import Page, crawl, declared, regions_for
from tests.access.forms import forms_of
from tests.access.sending import frames, send
from tests.support.drills import THOROUGH
from tests.support.furnished import Furnished

pytestmark = pytest.mark.django_db

MARKUP = """'" zz=1><zz>&{zz}\\"""
ESCAPED_TWICE = re.compile(r"&amp;(#x27|#39|quot|lt|gt|amp);")


def faults_in(where, text, page=None):
    """Markup that became a tag or an attribute or came back as an entity, and whatever the CSP forbids."""
    for tag, attributes in (page or Page("/", text)).tags:
        names = {tag, *attributes}
        inline = tag == "style" or (
            tag == "script" and "src" not in attributes and "json" not in attributes.get("type", "")
        )
        if (
            inline
            or names & {"zz", "style"}
            or any(re.match("on[a-z]{4}|hx-on", name) for name in attributes)
        ):
            yield where, tag, attributes
    if found := ESCAPED_TWICE.search(text):
        yield where, text[max(0, found.start() - 80) : found.end()]


def pushes(frames):
    for frame in frames:
        yield from ((entry["number"], entry["html"]) for entry in frame.get("entries", ()))
        yield from frame.get("regions", {}).items()


@pytest.fixture(scope="module")
def scrawled(furnish):
    return furnish("aoad", MARKUP)


def _crawled(table, only=None):
    shown = 0
    for address, response in crawl(table.narrator, declared(table, only=only), only):
        assert not response.crash, response.crash
        if response.page.tags:
            shown += MARKUP in html.unescape(response.body.decode())
            assert "default-src 'self'" in response["Content-Security-Policy"]
            yield from faults_in(address, response.body.decode(), response.page)
    assert shown > (5 if only else 80)


def test_on_every_page(scrawled):
    assert list(_crawled(scrawled)) == []


@pytest.mark.parametrize("system", [slug for slug in GAMES if slug != "aoad"])
def test_on_each_games_sheets(system):
    only = {"sheet", "table", "by_hand", "print_sheet", "offline_sheet", "creature", "npc_cards"}
    assert list(_crawled(Furnished(system, MARKUP), None if THOROUGH else only)) == []


def test_in_every_push(scrawled):
    regions = regions_for([scrawled.ids[name] for name in ("wren", "page", "map", "table", "lair", "ended")])
    pushed = dict(pushes(frames(scrawled.player, scrawled.player.url("live"), regions)))
    assert sum(MARKUP in html.unescape(text) for text in pushed.values()) > 40
    assert [fault for where, text in pushed.items() for fault in faults_in(where, text)] == []


def test_in_the_answer_to_every_form(scrawled):
    live = urlencode(
        {"since": scrawled.campaign.version, "region": ["party", "npcs", "asks", "stash"]}, doseq=True
    )
    faults = []
    for member, form in forms_of(scrawled):
        if form.texts:
            data = form.filled() | dict.fromkeys(form.texts, f"x{MARKUP}")
            response = send(member, form.method, form.path, data, HTTP_RUSHLIGHT_LIVE=live)
            assert not response.crash, response.crash
            is_json = response["Content-Type"] == "application/json"
            answer = (
                json.loads(response.body) if is_json else {"regions": {form.path: response.body.decode()}}
            )
            for where, text in pushes([answer] if isinstance(answer, dict) else []):
                faults += faults_in((form.path, where), text)
    assert faults == []


def test_in_file_names(scrawled):
    get, ids = scrawled.narrator.get, scrawled.ids
    files = [get("export_campaign"), get("export_log"), get("export_character", ids["wren"])]
    files += [get("session_calendar", ids["planned"])]
    assert all(re.fullmatch(r'attachment; filename="[\w.-]+"', file["Content-Disposition"]) for file in files)
    names = zipfile.ZipFile(BytesIO(files[0].getvalue())).namelist()
    assert any("zz" in name for name in names)
    assert not [name for name in names if re.search(r'[<>"\\:]|\.\./|^/', name)]


def test_in_a_calendar_file(scrawled):
    from icalendar import Calendar

    (event,) = Calendar.from_ical(
        scrawled.narrator.get("session_calendar", scrawled.ids["planned"]).content
    ).events
    assert event["location"] == f"The inn{MARKUP}"
