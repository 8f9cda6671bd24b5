import html
import re

import pytest

from rules.registry import GAMES
from tests.support.tables import Table
from tests.support.visitors import reason


def drawn(member):
    """The form as its page draws it, ready to post."""
    based_on = re.search(r'name="based_on" value="([^"]*)"', member.get("settings").text)[1]
    return {"based_on": html.unescape(based_on), "name": member.viewer.campaign.name, "hide_odds": "off"}


def test_settings_are_stored_logged_and_can_be_undone(db):
    table = Table("add")
    table.narrator.post(
        "save_settings", **drawn(table.narrator) | {"name": "Ash", "hide_odds": "on", "mana": "on"}
    )
    campaign = table.campaign
    assert (campaign.name, campaign.shows_odds, campaign.data["options"]["mana"]) == ("Ash", False, True)
    assert "Campaign name: Ash. Hide the odds: on. Magic costs mana: on." in table.player.log()[-1]
    table.narrator.post("undo", table.last_event.number)
    assert (table.campaign.name, table.campaign.shows_odds) == ("The Salt Road", True)


def test_a_stale_form_keeps_another_narrators_change(table):
    stale, second = drawn(table.narrator), table.seat("Noor", "narrator")
    second.post("save_settings", **drawn(second) | {"hide_odds": "on"})
    table.narrator.post("save_settings", **stale | {"name": "Ash"})
    assert (table.campaign.name, table.campaign.shows_odds) == ("Ash", False)
    assert "“Ash”" in reason(second.post("save_settings", **stale | {"name": "Elm"}))


@pytest.mark.parametrize("bad", [{"name": ""}, {"name": "x" * 201}, {"hide_odds": "7"}, {"based_on": "[1]"}])
def test_bad_settings_are_refused(table, bad):
    assert table.narrator.post("save_settings", **drawn(table.narrator) | bad).status_code == 422
    assert table.last_event.kind == "seat.taken"


@pytest.mark.parametrize("system", GAMES)
def test_saving_an_untouched_form_changes_nothing(db, system):
    table = Table(system)
    before = table.campaign.version
    assert table.narrator.post("save_settings", **drawn(table.narrator)).status_code == 200
    assert table.campaign.version == before
    assert table.player.get("settings").status_code == 403
