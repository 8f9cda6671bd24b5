from fractions import Fraction

import pytest

from rules.errors import NeedDie, Refusal
from rules.trilemma.game import GAME
from rules.trilemma.sheet import Adventurer, Edge
from tests.rules.scripted import Play

EDGES = [Edge(id="axes", name="axes", points=8), Edge(id="magic", name="Magic", points=2)]
AUD = Adventurer(metal=10, edges=EDGES, threshold=10, debt=12, coins=7)
WITCH = Adventurer(metal=13, edges=[Edge(id="crows", name="crows", points=2)])


def table(**changes):
    return Play(GAME, {"Witch": WITCH}, Aud=AUD.but(**changes))


def left(sheet):
    return [edge.left for edge in sheet.edges]


@pytest.mark.parametrize(
    ("metal", "rank"), [(3, "clumsy"), (8, "clumsy"), (9, "trained"), (12, "masterful"), (20, "monstrous")]
)
def test_metal_has_its_word(metal, rank):
    assert Adventurer(metal=metal).rank == rank


@pytest.mark.parametrize(
    ("advantage", "disadvantage", "points", "dice"),
    [
        (False, False, 0, 3),
        (True, False, 0, 2),
        (False, True, 0, 4),
        (True, True, 0, 3),
        (False, False, 1, 2),
        (False, True, 1, 3),
        (True, True, 1, 2),
        (False, True, 2, 2),
    ],
)
def test_the_situation_and_edge_points_set_the_dice(advantage, disadvantage, points, dice):
    play = table()
    edges = dict.fromkeys(["edge", "second_edge"][:points], "axes")
    said = play.do("Aud", "test", *[2] * dice, advantage=advantage, disadvantage=disadvantage, **edges)
    assert said[1:3] == ["METAL: Escapes", f"{dice}d6 to get under 10"]
    assert (left(play["Aud"]), play["Aud"].count) == ([8 - points, 2], 1)


@pytest.mark.parametrize("params", [{"advantage": True}, {"second_edge": "axes"}])
def test_a_point_that_would_change_nothing_is_kept(params):
    with pytest.raises(Refusal, match="keep it"):
        table().do("Aud", "test", 1, 1, edge="axes", **params)


def test_one_point_cannot_be_spent_twice():
    with pytest.raises(Refusal, match="No points are left in axes"):
        table(edges=[EDGES[0].but(spent=7)]).do(
            "Aud", "test", 1, 1, disadvantage=True, edge="axes", second_edge="axes"
        )


def test_odds_show_before_a_point_is_spent():
    play = table()
    assert play.chance("Aud", "test") == Fraction(3, 8)
    assert play.chance("Aud", "test", edge="axes") == Fraction(5, 6)
    assert play.preview("Aud", "test", edge="axes") == [
        "A point of axes buys advantage.",
        "2d6 to get under 10",
    ]


def test_two_sixes_suffer_and_say_why():
    assert "Two sixes always suffer" in table(metal=15).do("Aud", "test", 6, 6, advantage=True)


def test_casting_costs_two_points_and_may_backfire():
    play = table(pressure="disadvantage")
    assert "The magic may turn on Aud" in play.do("Aud", "cast", 4, 3, 3, edge="axes")
    assert (left(play["Aud"]), play["Aud"].count) == ([7, 1], 1)


@pytest.mark.parametrize(
    ("edges", "why"),
    [
        (EDGES[:1], "called “magic”"),
        (EDGES[1:], "second Edge"),
        ([EDGES[0], EDGES[1].but(spent=2)], "No points"),
    ],
)
def test_casting_needs_magic_and_another_edge(edges, why):
    with pytest.raises(Refusal, match=why):
        table(edges=edges).do("Aud", "cast", 1, 1, 1, edge="axes")


def test_resisting_is_free_and_counts():
    play = table()
    play.do("Aud", "resist", 1, 2, 3)
    assert play["Aud"] == AUD.but(count=1)


def test_the_test_past_the_threshold_advances():
    play = table(count=9, edges=[edge.but(spent=1) for edge in EDGES])
    assert play.do("Aud", "test", 1, 1, 1)[-1] == "One more test until Aud advances"
    play.do("Aud", "test", 6, 6, edge="axes")
    assert play["Aud"] == AUD.but(threshold=12, advances=1)
    assert play.prompts("Aud") == ["You have earned an advance. Choose one, now or later."]


def test_advances_queue_and_each_buys_one_thing():
    play = table(count=10, advances=2)
    play.do("Aud", "test", 1, 1, 1)
    play.do("Aud", "raise_metal")
    play.do("Aud", "add_points", first="magic", second="magic")
    play.do("Aud", "new_edge", name="eels")
    assert (play["Aud"].metal, left(play["Aud"]), play["Aud"].threshold) == (11, [8, 4, 1], 12)
    with pytest.raises(Refusal, match="No advance"):
        play.do("Aud", "raise_metal")


def test_a_new_edge_must_be_new():
    with pytest.raises(Refusal, match="already an Edge"):
        table(advances=1).do("Aud", "new_edge", name="AXES")


def test_a_sheet_with_no_threshold_starts_from_its_edges():
    play = table(threshold=0, advances=1)
    play.do("Aud", "new_edge", name="eels")
    assert play["Aud"].threshold == 10


def test_npcs_never_roll():
    with pytest.raises(Refusal, match="NPCs never roll"):
        table().do("Witch", "test", 1, 1, 1)


def test_a_foe_imposes_disadvantage_on_the_next_test_only():
    play = table()
    assert "suggests disadvantage" in play.preview("Witch", "press", target="Aud")[0]
    play.do("Witch", "press", target="Aud", edge="crows")
    assert left(play["Witch"]) == [1]
    assert play.told() == [
        "Witch presses Aud",
        "Aud’s next test is at disadvantage: a foe has the upper hand",
    ]
    assert "4d6 to get under 10" in play.do("Aud", "test", 1, 1, 1, 1)
    assert "3d6 to get under 10" in play.do("Aud", "test", 1, 1, 1)


def test_a_foe_casts_without_magic_and_no_edge_helps_against_it():
    play = table()
    play.do("Witch", "foe_cast", target="Aud", edge="crows")
    with pytest.raises(Refusal, match="no Edge can help"):
        play.do("Aud", "test", 1, 1, edge="axes")
    assert play.do("Aud", "test", 1, 1, 1, advantage=True)[0] == "Aud resists magic"


def test_a_second_threat_waits_until_the_first_is_rolled_or_lifted():
    play = table(pressure="magic")
    with pytest.raises(Refusal, match="last threat"):
        play.do("Witch", "press", target="Aud")
    play.do("Aud", "relent", narrating=True)
    play.do("Witch", "press", target="Aud")
    assert play["Aud"].pressure == "disadvantage"


def test_the_narrator_refills_npcs_and_points_move_by_hand():
    play = table()
    play.do("Witch", "edge", edge="crows")
    play.do("Aud", "edge", edge="axes")
    play.do(None, "refill")
    assert (left(play["Witch"]), left(play["Aud"])) == ([2], [7, 2])
    with pytest.raises(Refusal, match="Only the Narrator"):
        play.do("Aud", "refill")
    play.do("Aud", "edge", edge="axes", by=1)
    assert play["Aud"] == AUD


def test_help_tests_the_npcs_metal_in_secret_and_does_not_count():
    play = table()
    assert "The helper’s METAL: Escapes" in play.do("Aud", "help", 4, 4, 4, helper="Witch")
    assert "13" not in str(play.told())
    assert play.chance("Aud", "help", helper="Witch") is None
    assert play["Aud"] == AUD


def test_a_price_stands_until_bought_or_passed():
    play = table()
    assert "2 × Torch would cost 6 coins" in play.do("Aud", "price", 3, name="Torch", quantity=2)
    with pytest.raises(Refusal, match="already has a price"):
        play.do("Aud", "price", 1, name="torch")
    play.do("Aud", "buy", offer=play["Aud"].offers[0].id)
    assert (play["Aud"].coins, play["Aud"].items[0].quantity, play["Aud"].offers) == (1, 2, ())
    play.do("Aud", "price", 6, 6, name="Griffin", rarity="exotic")
    assert play.prompts("Aud") == ["Griffin is on offer for 120 coins"]
    play.do("Aud", "decline", offer=play["Aud"].offers[0].id)
    assert play.prompts("Aud") == []


def test_what_cannot_be_paid_goes_on_the_debt_only_if_asked():
    play = table()
    play.do("Aud", "price", 2, name="Mail", rarity="rare")
    offer = play["Aud"].offers[0].id
    with pytest.raises(Refusal, match="costs 10"):
        play.do("Aud", "buy", offer=offer)
    play.do("Aud", "buy", offer=offer, credit=True)
    assert (play["Aud"].coins, play["Aud"].debt) == (0, 15)


@pytest.mark.parametrize(
    ("coins", "amount", "after"), [(7, None, (0, 5)), (20, None, (8, 0)), (7, 2, (5, 10))]
)
def test_coins_repay_debt_one_for_one(coins, amount, after):
    play = table(coins=coins)
    play.do("Aud", "repay", amount=amount)
    assert (play["Aud"].coins, play["Aud"].debt) == after


def test_arriving_rolls_once_for_each_debtor_and_does_not_count():
    play = Play(GAME, Aud=AUD, Bede=AUD.but(debt=0), Cade=AUD)
    said = play.do(None, "arrive", 4, 4, 4, 4, 4, 3, place="Wick")
    assert [line for line in said if "arrest" in line] == ["They try to arrest Cade"]
    assert play["Aud"] == play["Cade"] == AUD


def test_fate_answers_and_does_not_count():
    play = table()
    assert play.do("Aud", "fate", 3, question="Is it locked?")[1] == "Fate: Yes, with a surprise"
    assert play["Aud"] == AUD


@pytest.mark.parametrize(
    ("pressure", "action", "after"),
    [
        ("magic", "cast", "magic"),
        ("disadvantage", "cast", "disadvantage"),
        ("disadvantage", "resist", "disadvantage"),
        ("magic", "resist", "none"),
    ],
)
def test_magic_ends_only_a_threat_that_it_answers(pressure, action, after):
    play = table(pressure=pressure)
    play.do("Aud", action, 1, 2, 3, **({"edge": "axes"} if action == "cast" else {}))
    assert play["Aud"].pressure == after


def test_real_dice_are_asked_for_by_debtor():
    with pytest.raises(NeedDie) as need:
        table().do(None, "arrive")
    assert need.value.why == "Aud: Arrest for debt"
