from fractions import Fraction

import pytest

from rules.errors import Refusal
from rules.trilemma.creation import starting_arrest_chance
from rules.trilemma.game import GAME
from rules.trilemma.sheet import Adventurer
from tests.rules.scripted import Play, one_tap


@pytest.fixture
def play():
    play = Play(GAME, Aud=Adventurer())
    play.create("Aud", "metal", 2)
    return play


def edges(**points):
    return [{"name": name, "points": count} for name, count in points.items()]


def test_metal_is_a_d3_plus_eight_and_stands(play):
    assert play.stage("Aud").sheet.metal == 10
    with pytest.raises(Refusal, match="they stand"):
        play.create("Aud", "metal", 3)


def test_every_point_of_metal_goes_into_edges(play):
    assert play.budget("Aud", "edges", edges=edges(axes=7))[0] == "7 of 10 points placed: 3 to go."
    with pytest.raises(Refusal, match="must hold 10"):
        play.create("Aud", "edges", edges=edges(axes=7))
    assert play.create("Aud", "edges", edges=edges(axes=7, eels=3)).threshold == 10


def test_edges_have_different_names(play):
    with pytest.raises(Refusal, match="already an Edge"):
        play.create("Aud", "edges", edges=edges(axes=7, Axes=3))


def test_the_debt_is_the_dearest_of_six_things(play):
    play.create("Aud", "edges", edges=edges(axes=10))
    things = [{"name": "Mail", "rarity": "rare"}, *({"name": name} for name in "abcde")]
    assert "from 5 to 30 coins" in play.budget("Aud", "things", things=things)[0]
    sheet = play.create("Aud", "things", 3, 1, 2, 3, 1, 2, things=things)
    assert [thing.price for thing in sheet.items] == [15, 1, 2, 3, 1, 2]
    assert (sheet.debt, sheet.coins) == (15, 0)


@pytest.mark.parametrize(
    ("dearest", "chance"),
    [("common", 0), ("rare", Fraction(4 + 81 + 196 + 3 * 216, 6 * 216)), ("exotic", 1)],
)
def test_arrest_odds_while_choosing(dearest, chance):
    assert starting_arrest_chance([dearest, *["common"] * 5]) == chance


def test_one_tap_characters_are_legal():
    for seed in range(30):
        sheet = one_tap(GAME, seed)
        assert sheet.metal in (9, 10, 11)
        assert sheet.edge_total == sheet.threshold == sheet.metal
        assert len(sheet.items) == 6
        assert sheet.debt == max(thing.price for thing in sheet.items)
