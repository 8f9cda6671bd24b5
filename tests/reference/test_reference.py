import pytest
from django.utils.html import escape

from rules.registry import GAMES, game_of, rolls_of
from rules.web.charts import Bar, Chart, Slice


@pytest.mark.parametrize("slug", GAMES)
def test_a_stranger_reads_the_rulings_and_tries_every_roll(client, slug):
    game, page = game_of(slug), client.get(f"/rules/{slug}/").text
    for text in (game.credit, *(part for ruling in game.rulings for part in ruling)):
        assert escape(text) in page
    for name in (*rolls_of(slug), "notation"):
        page = client.get(f"/rules/{slug}/{name}/", {"_throw": 1}).text
        assert 'class="throw fresh"' in page, name
        assert "Chart of the odds" in page, name


def test_the_chart_follows_the_form(client):
    page = client.get("/rules/aoad/ability/answer/", {"die": 4, "advantage": ["off", "on"]}).text
    assert "Critical Success <b>43.8%</b>" in page
    assert page.count("<rect") == 4
    assert "throw" not in page


def test_a_fault_is_marked_and_stays_text(client):
    page = client.get("/rules/dice/", {"expression": "d6 [<b>] 2d6"}).text
    assert "d6 [&lt;b&gt;] <mark>2d6</mark>" in page


def test_heavy_dice_roll_without_odds(client):
    page = client.get("/rules/dice/notation/answer/", {"expression": "100d1000", "_throw": 1}).text
    assert page.count('class="die"') == 100
    assert "too long to work out" in page


@pytest.mark.parametrize("query", ["die=7", "die=", "die=8", "die.x=1", f"die={10**40}"])
def test_bad_parameters_get_a_reason(client, query):
    assert 'class="refusal"' in client.get(f"/rules/aoad/ability/?{query}&advantage=maybe").text


@pytest.mark.parametrize("path", ["/rules/chess/", "/rules/aoad/castle/", "/rules/chess/notation/answer/"])
def test_unknown_games_and_rolls_are_not_found(client, path):
    assert client.get(path).status_code == 404


def test_a_crowded_chart_thins_its_labels():
    bars = [Bar(str(number), [Slice(number)], f"{number}%") for number in range(100, 140)]
    columns = Chart("", bars, "", "").columns()
    assert 5 < sum(column["labelled"] for column in columns) < 15
    assert [column["bar"].label for column in columns if column["figure_y"]] == ["139"]
