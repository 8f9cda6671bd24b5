"""`makemessages` finds the interface's text, and a made-up translation of it shows through."""

import contextlib
import html
import re
import shutil
import subprocess

import pytest
from django.core.management import call_command
from django.utils.dates import MONTHS
from django.utils.html import strip_tags

from tests.access.crawling import crawl, declared
from tests.access.sending import all_rows
from tests.support.servers import ROOT

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.skipif(not shutil.which("xgettext"), reason="needs gettext: apt install gettext"),
]


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    """An Esperanto that is English in ⟦brackets⟧."""
    folder = tmp_path_factory.mktemp("translation")
    for name in ("rules", "campaigns", "characters", "rushlight", "templates"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    (folder / "locale").mkdir()
    with contextlib.chdir(folder):
        call_command("makemessages", locale=["eo"], no_wrap=True, verbosity=0)
    source = folder / "locale/eo/LC_MESSAGES/django.po"
    english = subprocess.run(
        ["msgen", "--no-wrap", source], capture_output=True, text=True, check=True
    ).stdout
    header, entries = english.split("\n\n", 1)
    entries = re.sub(r'^(msgstr\S* )"(.+)"$', r'\1"⟦\2⟧"', entries, flags=re.MULTILINE)
    source.write_text(f"{header}\n\n{entries}")
    subprocess.run(["msgfmt", "-o", source.with_suffix(".mo"), source], check=True)
    return folder / "locale"


@pytest.fixture
def translated(catalogue, settings):
    settings.LOCALE_PATHS, settings.LANGUAGE_CODE = [catalogue], "eo"


def untranslated(page):
    """Runs of words that lie outside the brackets."""
    text, count = re.sub(r"(?s)<(textarea|code|svg)\b.*?</\1>", "", page), 1
    while count:
        text, count = re.subn("⟦[^⟦⟧]*⟧", "|", text)
    spoken = re.findall(r'(?:aria-label|placeholder|title|hx-confirm)="([^"]*)"', text)
    return set(
        re.findall(r"[A-Za-z’]{2,}(?: [A-Za-z’]+)*", "|".join([strip_tags(text.replace("<", "|<")), *spoken]))
    )


def test_on_pages_in_the_log_and_in_the_rules(home, translated):
    only = {"campaign", "table", "log", "sheet", "form", "journal", "people", "settings", "reference"}
    stored = f"{all_rows()} {home.game.name} Rushlight UTC de {' '.join(map(str, MONTHS.values()))}"
    for address, response in crawl(home.narrator, declared(home, only=only), only):
        page = response.body.decode()
        assert "⟦" in page
        words = {word for run in untranslated(html.unescape(page)) for word in run.split()}
        assert {word for word in words if word not in stored} == set(), address
    assert "⟦Wren gains 2 × Rope⟧." in home.player.log()
