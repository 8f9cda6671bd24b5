import pytest

from rules.add.game import GAME
from rules.add.sheet import Hero
from rules.errors import Refusal
from tests.rules.scripted import Play, one_tap


@pytest.fixture
def play():
    play = Play(GAME, Nim=Hero())
    play.create("Nim", "sixth", sixth_name="Frost")
    return play


def roll(play, *faces):
    play.create("Nim", "method", method="roll")
    return play.create("Nim", "roll", *faces)


def test_the_budget_is_live_and_overspending_is_refused(play):
    play.create("Nim", "method", method="buy")
    budget = play.budget("Nim", "stats", strength=8)
    assert budget[:2] == ["30 of 27 spent: take 3 back.", "Health 16, Move 16, Initiative 4"]
    assert "Strength 80%" in budget[2]
    with pytest.raises(Refusal, match="cost 30 points"):
        play.create("Nim", "stats", strength=8)


@pytest.mark.parametrize("strength", [0, 9])
def test_bought_stats_run_from_one_to_eight(play, strength):
    play.create("Nim", "method", method="buy")
    with pytest.raises(Refusal, match="Strength"):
        play.create("Nim", "stats", strength=strength, sixth=1)


def test_underspending_only_warns(play):
    play.create("Nim", "method", method="buy")
    assert play.create("Nim", "stats", strength=4).points == 26
    assert "1 point would be wasted" in play.told()[-1]


def test_rolled_stats_are_a_d10_less_one_and_stand(play):
    sheet = roll(play, 10, 1, 2, 3, 4, 5)
    assert list(sheet.scores.values()) == [9, 0, 1, 2, 3, 4]
    assert play.stage("Nim").name == "gear"
    with pytest.raises(Refusal, match="they stand"):
        roll(play, 9, 9, 9, 9, 9, 9)


def test_no_health_may_be_rolled_again(play):
    roll(play, 1, 1, 9, 9, 9, 9)
    assert "may roll again" in play.told()[-1]
    assert roll(play, 5, 5, 5, 5, 5, 5).health == 12


@pytest.mark.parametrize(("finer", "bonuses"), [("weapon", ["1d6", "+1"]), ("armour", ["+1", "1d6"])])
def test_either_piece_of_gear_can_be_the_finer(play, finer, bonuses):
    roll(play, 5, 5, 5, 5, 5, 5)
    sheet = play.create("Nim", "gear", weapon="Axe", armour="Coat", finer=finer, plain="+1")
    assert [piece.bonus for piece in sheet.items] == bonuses


def test_one_tap_heroes_are_legal_and_can_use_their_gear():
    for seed in range(30):
        sheet = one_tap(GAME, seed)
        assert sheet.points == 27
        assert all(1 <= score <= 8 for score in sheet.scores.values())
        assert sorted(piece.tier for piece in sheet.items) == [1, 2]
        assert sheet.attacking().gear
        assert sheet.defending().gear


def test_a_hero_made_in_one_tap_can_use_their_weapon():
    assert min(one_tap(GAME, seed).attacking().stat for seed in range(30)) >= 5
