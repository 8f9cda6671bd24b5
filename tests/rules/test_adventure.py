from fractions import Fraction

import pytest

from rules.adventure.game import GAME
from rules.adventure.tricks import average
from rules.errors import NeedDie, Refusal
from rules.finds import coins_in, item_in
from rules.sheets import Item
from rules.tables.table import Row, Table
from tests.rules.scripted import Play

ITEMS = [
    {"id": "key", "name": "Key", "text": "Opens the crypt", "quantity": 2},
    {"id": "door", "name": "Door", "size": "small"},
]


def numbered(dice, totals):
    return Table(name=dice, dice=dice, rows=tuple(Row(low=n, high=n, text=f"Prize {n}") for n in totals))


def table(tables=None, **changes):
    ann = {
        "adventure": 3,
        "threads": 1,
        "items": ITEMS,
        "attributes": [{"id": "lore", "name": "Lore", "rating": 5}],
    }
    npcs = {"npc1": {"adventure": 1, "armor": 4}, "npc2": {"adventure": 4}}
    return Play(GAME, npcs, tables=tables, ann={**ann, **changes}, bo={"armor": 3})


def test_any_attribute_makes_a_check_and_a_tie_succeeds():
    t = table()
    assert t.throw("ann", "check", 1, 4, attribute="lore", opposition=2).outcome == "success"
    assert "6 (1 + 5) against 6 (4 + 2)" in t.text
    assert t.throw("ann", "check", 1, 2, rival="bo", their="armor").outcome == "failure"
    assert t["ann"].used == ()


def test_initiative_is_a_d10_plus_adventure():
    t = table()
    t.do("ann", "initiative", 7)
    assert t.throws[0].value == 10
    assert (
        t.game.initiative(t.scene("ann", [7]), False).rank
        > t.game.initiative(t.scene("npc2", [5]), False).rank
    )


def test_an_unarmed_hit_adds_damage_without_telling_players_the_armor():
    t = table()
    assert t.throw("ann", "unarmed", 5, 5, target="npc1").outcome == "miss"
    assert t.throw("ann", "unarmed", 6, 5, 2, target="npc1").outcome == "hit"
    assert (t["npc1"].damage, t["ann"].used) == (2, ("action", "action"))
    assert t.heard_by_players == "ann attacks npc1, unarmed\nUnarmed attack: Hit\nIt deals 2 damage"


def test_players_get_no_odds_against_an_npc():
    t = table()
    assert t.chance("ann", "unarmed", target="bo") == Fraction(55, 100)
    assert t.chance("npc2", "unarmed", target="npc1") == Fraction(55, 100)
    assert t.chance("ann", "unarmed", target="npc1") is None
    assert t.chance("ann", "check", rival="npc1") is None
    assert t.chance("ann", "sneak", watchers=["bo", "npc1"]) is None


def test_a_misdirect_disguises_the_next_action_only():
    t = table()
    assert t.throw("ann", "misdirect", 1, 4).outcome == "failure"
    assert not t.effects("ann")
    t.do("ann", "misdirect", 1, 3, watcher="npc1", scapegoat="bo")
    assert "To npc1, ann’s next action this turn will seem the work of bo" in t.effects("ann")
    t.do("ann", "use")
    assert "it seemed that bo did that" in t.text
    assert (t.effects("ann"), t["ann"].used) == ("", ("fast", "fast", "action"))


@pytest.mark.parametrize("calm", [True, False])
def test_a_misdirect_lasts_the_turn_in_danger_and_otherwise_a_minute(calm):
    t = table()
    t.do("ann", "misdirect", 9, 1, calm=calm)
    t.do(None, "new_round")
    assert (bool(t["ann"].misdirection), t["ann"].used) == (calm, ())
    t.do(None, "minute")
    assert not t["ann"].misdirection


def test_sneak_checks_each_watcher_and_hides_until_the_next_action():
    t = table()
    t.do("ann", "sneak", 5, 5, 5, 5, watchers=["npc1", "npc2"])
    assert "ann is noticed by npc2" in t.text
    t.do("ann", "check", 1, 1)
    assert t.effects("ann") == "ann is hidden from npc1, until their next action"
    t.do("ann", "unravel")
    assert not t["ann"].hiding


def test_sneak_past_a_group_uses_its_average_and_the_adjustment():
    t = table()
    group = {"watchers": ["npc1", "npc2"], "together": True}
    assert t.throw("ann", "sneak", 5, 5, **group).outcome == "success"
    assert t.throw("ann", "sneak", 5, 5, adjustment=1, **group).outcome == "failure"
    assert not t["ann"].hiding
    assert [average(group) for group in ([1, 4], [1, 1, 2], [-1, -2])] == [3, 1, -1]


def test_being_spotted_ends_hiding():
    t = table()
    t.do("ann", "sneak", 5, 5)
    t.do("ann", "end_marker", marker="hiding")
    assert not t.effects("ann")


def test_a_good_toss_hands_over_one_item_whole():
    t = table()
    assert t.throw("ann", "toss", 1, 3, item="key", to="bo").outcome == "landed"
    assert [(item.name, item.quantity, item.text) for item in t["bo"].items] == [
        ("Key", 1, "Opens the crypt")
    ]
    assert t["ann"].items[0].quantity == 1


def test_a_missed_far_toss_scatters_and_can_be_picked_up():
    t = table()
    before = t["ann"].items
    assert t.throw("ann", "toss", 1, 3, 4, item="key", to="bo", far=True).outcome == "scattered"
    assert "one space south-east" in t.text
    [prompt] = t.game.prompts(t.scene("ann"))
    t.do("ann", prompt.action, **prompt.given)
    assert (t["ann"].items, t["bo"].items) == (before, ())


def test_a_tossed_thing_is_at_least_two_sizes_smaller():
    with pytest.raises(Refusal, match="not one of the choices"):
        table().do("ann", "toss", item="door")
    with pytest.raises(Refusal, match="Nothing is two sizes"):
        table(size="small").do("ann", "toss")
    assert table(size="giant").throw("ann", "toss", 9, 1, item="door").outcome == "landed"


def test_unravel_trades_a_thread_for_an_action_this_turn():
    t = table()
    t.do("ann", "unravel")
    assert (t["ann"].threads, t["ann"].extra_actions, t["ann"].used) == (0, 1, ("fast",))
    with pytest.raises(Refusal, match="no threads"):
        t.do("ann", "unravel")
    t.do("ann", "new_turn")
    assert (t["ann"].extra_actions, t["ann"].used) == (0, ())


def reach(t, index=0):
    return {offer.prospect.total: offer for offer in t["ann"].haul.offers[index][1]}


def test_loot_shares_one_pool_of_luck_between_tables():
    t = table({"a": numbered("d6", range(1, 7)), "b": numbered("2d6", range(2, 13))})
    t.do("ann", "loot", 5, 6, 1, tables=["a", "b"])
    assert (list(reach(t)), list(reach(t, 1))) == ([2, 3, 4, 5, 6], [4, 5, 6, 7, 8, 9, 10])
    t.do("ann", "spend_luck", row=reach(t)[6].key)
    with pytest.raises(Refusal, match="not one of the choices"):
        t.do("ann", "spend_luck", row=reach(t, 1)[10].key)
    t.do("ann", "spend_luck", row=reach(t, 1)[9].key)
    assert "moves the dice to 6, 3: Prize 9 (0 luck left)" in t.text
    t.do("ann", "spend_luck", row=reach(t)[5].key)
    assert t["ann"].haul.luck_left == 1
    t.do("ann", "take_loot")
    assert [item.name for item in t["ann"].items[2:]] == ["Prize 5", "Prize 9"]
    assert (t["ann"].haul, t["ann"].used) == (None, ("slow",))


def test_luck_moves_dice_not_totals():
    t = table({"a": numbered("d66", range(11, 67)), "b": numbered("2d6kh1", range(1, 7))}, adventure=1)
    t.do("ann", "loot", 3, 6, 4, 4, tables=["a", "b"])
    assert (list(reach(t)), list(reach(t, 1))) == ([26, 35, 36, 46], [4, 5])


def test_rolled_loot_cannot_be_rolled_again_or_changed_by_editing_the_table():
    t = table({"a": numbered("d6", range(1, 7))})
    t.do("ann", "loot", 2, tables=["a"])
    with pytest.raises(Refusal, match="last loot"):
        t.do("ann", "loot", 6, tables=["a"])
    t.tables.clear()
    t.do("ann", "take_loot")
    assert t["ann"].items[-1].name == "Prize 2"


def test_the_built_in_loot_gives_coins_and_counted_items():
    t = table()
    t.do("ann", "loot", 7, 3, 3, tables=["pockets", "chest"])
    t.do("ann", "take_loot", 4, 5, 2)
    found = t["ann"].items[-1]
    assert (t["ann"].coins, found.name, found.quantity, found.text) == (
        9,
        "Healing draught",
        2,
        "It tastes of pond",
    )


def test_real_dice_are_asked_for_by_the_name_of_their_table():
    with pytest.raises(NeedDie) as asked:
        table().do("ann", "loot", 7, tables=["pockets", "chest"])
    assert (asked.value.sides, asked.value.why) == (6, "Treasure chest")


def test_loot_can_be_left():
    t = table()
    t.do("ann", "loot", 12, tables=["pockets"])
    t.do("ann", "leave_loot")
    assert (t["ann"].haul, len(t["ann"].items)) == (None, 2)


def test_a_result_is_read_as_coins_an_item_or_nothing():
    long = "a very long result " * 20
    assert (coins_in("12 gold"), coins_in("12 gold rings"), item_in("Nothing.", Item)) == (12, None, None)
    assert item_in("10 ft pole", Item).quantity == 1
    assert item_in(long, Item).text == long.strip()


def test_attributes_grow_and_keep_distinct_names():
    t = table()
    t.do("ann", "improve")
    t.do("ann", "improve", attribute="lore", by=-2)
    t.do("ann", "add_attribute", name="Brawn", rating=2)
    assert [each.rating for each in t["ann"].ratings] == [4, 0, 3, 2]
    with pytest.raises(Refusal, match="already"):
        t.do("ann", "add_attribute", name="armor")
    t.do("ann", "drop_attribute", attribute="lore")
    assert [each.name for each in t["ann"].attributes] == ["Brawn"]


def test_damage_stops_at_0_and_the_narrator_replenishes():
    t = table(damage=2)
    t.do("ann", "damage", by=-5)
    assert t["ann"].damage == 0
    t.do("ann", "damage", by=4)
    t.do(None, "replenish", threads=2, heal=True, party=[{"who": "ann"}])
    assert (t["ann"].damage, t["ann"].threads, t["bo"].threads) == (0, 3, 0)
