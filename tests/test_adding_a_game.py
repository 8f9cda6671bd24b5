from importlib import import_module, reload

import pytest

from campaigns.models import Campaign, Thing
from rules import resolve
from rules.registry import GAMES
from tests.support.tables import Table


@pytest.fixture(autouse=True)
def tiny_game():
    reload(import_module("tests.tiny_game"))
    yield
    del GAMES["pluck"]


def test_a_campaign_of_a_new_game_is_started_through_the_web(table):
    browser = table.narrator.client
    assert 'value="pluck"' in browser.get("/start/").text
    front = browser.post("/start/", {"name": "Dares", "system": "pluck"}, follow=True)
    assert front.status_code == 200
    assert Campaign.objects.get(name="Dares").game.name == "Pluck"


def test_a_new_game_is_played_through_the_web(db):
    table = Table("pluck")
    pat = table.player
    sheet = pat.post("make_whole", name="Bunty")["HX-Redirect"]
    page = pat.client.get(sheet).text
    assert '<b class="score">3</b>' in page
    assert "50%" in page

    bunty = Thing.objects.get(name="Bunty", kind="character")
    pat.do(bunty, "dare", faces=[5])
    assert table.narrator.log()[-1] == "Bunty takes a dare. Bunty, Pluck. The die shows 5: Bolts."
    assert table.sheet(bunty).pluck == 2
    assert "Bunty" in table.narrator.get("table").text

    pat.post("tray_offer", "trilemma-fate", faces=[5])
    assert "Yes, and it is good" in pat.log()[-1]

    table.narrator.post("undo", table.last_event.number - 1)
    assert table.sheet(bunty).pluck == 3


def test_a_new_game_has_its_reference_and_rolls(client):
    assert "/rules/pluck/" in client.get("/rules/").text
    page = client.get("/rules/pluck/").text
    assert "Pluck stops at 0." in page
    assert "Holds <b>50%</b>" in page
    assert resolve("pluck", "dare", {"pluck": 2}, [2]).outcome == "holds"
