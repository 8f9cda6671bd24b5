import pytest

from campaigns.models import Campaign
from rules.registry import GAMES
from tests.support.tables import Table


def test_a_roll_reaches_the_table_with_its_label_and_working(table):
    table.player.post("tray_roll", expression="3d6k2+1>8 # <b>climb</b>", faces=[2, 6, 4])
    assert table.narrator.log()[-1].startswith("Pat rolls 3d6kh2 + 1 > 8: <b>climb</b>.")
    html = table.other.get("log").text
    for shown in ("Success", "keep the highest 2", "[(2), 6, 4] + 1 = 11", "&lt;b&gt;climb"):
        assert shown in html


@pytest.mark.parametrize(
    ("route", "data"),
    [
        ("tray_roll", {"expression": "d6", "secret": "on"}),
        ("tray_roll", {"expression": "/gmroll d6"}),
        ("talk", {"text": "/gmroll d6"}),
        ("talk", {"text": "/r d6", "to": "narrators"}),
    ],
)
def test_a_secret_roll_is_for_the_roller_and_narrators(table, route, data):
    other = table.other
    table.player.post(route, **data)
    seen = [any("rolls 1d6" in line for line in each.log()) for each in (table.player, table.narrator, other)]
    assert seen == [True, True, False]


def test_table_talk_rolls_only_when_told_to(table):
    table.player.post("talk", text="/r 2d6", faces=[3, 4])
    table.player.post("talk", text="/really 2d6?")
    assert table.narrator.log()[-2:] == ["Pat rolls 2d6. The dice show 3 and 4, making 7.", "/really 2d6?"]


@pytest.mark.parametrize(("route", "field"), [("tray_roll", "expression"), ("talk", "text")])
def test_a_fault_is_shown_beside_its_box(table, route, field):
    before = table.narrator.log()
    problem = table.player.post(route, **{field: "/r d6 d20"}).json()
    assert (problem["field"], table.narrator.log()) == (field, before)
    assert "missing before “d20”. (At character 7.)" in problem["reason"]


@pytest.mark.parametrize("slug", GAMES)
def test_fate_answers_in_every_game(db, slug):
    pat = Table(slug).player
    assert pat.url("tray_offer", "trilemma-fate") in pat.get("tray").text
    pat.post("tray_offer", "trilemma-fate", faces=[2])
    assert pat.log()[-1].endswith("No, and it is bad.")


def test_the_chance_shows_unless_the_campaign_hides_odds(table):
    assert "<b>38%</b>" in table.player.get("tray_read", expression="3d6<10").text
    Campaign.objects.update(data={"hide_odds": True})
    reading = table.player.get("tray_read", expression="3d6<10").text
    assert "succeeding on under 10" in reading
    assert "%" not in reading


def test_spectators_cannot_roll(table):
    assert table.spectator.post("tray_roll", expression="d6").status_code == 403
    assert "data-roll-to" not in table.spectator.get("log").text
