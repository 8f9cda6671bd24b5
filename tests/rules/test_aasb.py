from fractions import Fraction

import pytest

from rules.aasb.game import GAME
from rules.creation import answer, stages
from rules.errors import NeedDie, Refusal
from rules.tables.table import Row, Table
from tests.rules.scripted import Play, one_tap

MINER = [{"id": "miner", "name": "Miner"}]
PACK = [{"name": "Backpack", "kind": "container"}, {"name": "Hard bread", "kind": "ration", "quantity": 2}]
ANVILS = {"id": "anvil", "name": "Anvil", "heavy": True, "quantity": 3}
ANN = [{"who": "ann"}]
HOURS = 60


def table(combat=False, **changes):
    ann = {"strength": 12, "max_hp": 5, "hp": 2, "backgrounds": MINER, "items": PACK, **changes}
    mail = [{"name": "Mail", "kind": "mail"}, {"name": "Shield", "kind": "shield", "quantity": 2}]
    ogre = {"strength": 9, "max_hp": 2, "hp": 2, "items": mail}
    return Play(GAME, {"npc": ogre}, {"combat": combat}, ann=ann)


def created(faces, tables=None, **kit):
    t = Play(GAME, tables=tables, ann={})
    scene, answers = t.scene("ann", faces), {}
    while not (stage := stages(scene, answers)[-1]).done:
        answers[stage.name] = answer(
            stage, stage.step.checked(kit if stage.name == "kit" else {}), scene
        ).answer
    scene.dice.finish()
    return stage.sheet


FACES = [1, 2, 3, 4, 5, 6, 6, 6, 6, 4, 3, 1, 4, 2, 6, 5, 18, 18, 15]


def test_creation_rolls_in_order_and_keeps_duplicates():
    sheet = created(FACES, guard="lantern", spare="mail", prize="martial_weapon", prize_name="Flail")
    assert (sheet.strength, sheet.dexterity, sheet.willpower, sheet.hp, sheet.max_hp) == (6, 15, 18, 4, 4)
    assert [background.name for background in sheet.backgrounds] == ["Priest"]
    traits = sheet.demeanour, sheet.appearance, sheet.vice, sheet.misfortune
    assert traits == ("Sarcastic", "Dishevelled", "Wrathful", "Banished")
    assert {item.name: item.quantity for item in sheet.items} == {
        **dict.fromkeys(["Flail", "Mail", "Lantern", "Lantern oil", "Backpack", "Sack"], 1),
        "Rations": 2,
        "Candle": 4,
    }
    assert (sheet.coins, sheet.armour, sheet.damage_die) == (5, 2, 8)


def test_creation_uses_a_campaigns_own_table_with_its_own_dice():
    own = Table(
        name="Trades", dice="2d4", rows=(Row(low=2, high=8, text="Eel wrangler"),), replaces="backgrounds"
    )
    sheet = created([*FACES[:10], 4, *FACES[10:]], {"7": own}, guard="shield", prize="spellbook")
    assert sheet.backgrounds[0].name == "Eel wrangler"
    assert (sheet.armour, sheet.damage_die) == (1, 6)


@pytest.mark.parametrize(("face", "outcome"), [(9, "pass"), (10, "ideal"), (11, "fail"), (20, "grave")])
def test_a_save_is_against_ability_less_fatigue(face, outcome):
    t = table(fatigue=2)
    assert t.throw("ann", "save", face).outcome == outcome
    assert "Needs 10 or under: 12, less 2 Fatigue" in t.text
    assert t.chance("ann", "save") == Fraction(1, 2)


def test_a_20_fails_however_high_the_ability():
    assert table(strength=20).throw("ann", "save", 20).outcome == "grave"


def test_a_background_gives_advantage_which_disadvantage_cancels():
    t = table()
    assert t.throw("ann", "save", 19, 3, background="miner").outcome == "pass"
    assert t.throw("ann", "save", 19, background="miner", disadvantage=True).outcome == "fail"


def test_a_background_and_tools_need_no_roll_but_tools_alone_do():
    t = table()
    assert t.throw("ann", "save", background="miner", tools=True).outcome == "assured"
    assert t.chance("ann", "save", background="miner", tools=True) == 1
    with pytest.raises(NeedDie):
        t.do("ann", "save", tools=True)


def test_an_opposed_save_goes_to_the_highest_pass_and_hides_an_npcs_score():
    t = table()
    sides = [{"who": "ann", "background": "miner"}, {"who": "npc"}]
    t.do(None, "opposed", 2, 11, 8, contestants=sides)
    assert "ann wins" in t.heard_by_players
    assert [throw.outcome for throw in t.throws] == ["won", "pass"]
    assert "Needs 9" in t.text
    assert "Needs 9" not in t.heard_by_players
    t.do(None, "opposed", 8, 13, 8, contestants=sides)
    assert "stalemate" in t.text
    assert "Stalemate: " in t.preview_text(None, "opposed", contestants=sides)


def test_luck_is_rolled_by_a_character_or_for_the_party():
    assert table().throw("ann", "luck", 3).outcome == "unfavourable"
    assert table().throw(None, "party_luck", 4).outcome == "favourable"


def test_hp_stays_between_nothing_and_full():
    t = table()
    t.do("ann", "hp", by=50)
    assert t["ann"].hp == 5
    t.do("ann", "hp", by=-50)
    with pytest.raises(Refusal, match="already 0 of 5"):
        t.do("ann", "hp", by=-1)


def test_three_heavy_items_hold_hp_at_0_until_one_is_put_down():
    t = table()
    t.do("ann", "add_item", item=ANVILS)
    assert t["ann"].hp_now == 0
    assert "HP 0: 3 Heavy items" in t.text
    t.do("ann", "count_item", item="anvil", by=-1)
    assert (t["ann"].hp_now, t.effects("ann")) == (2, "")


def test_loose_gear_wants_a_container():
    assert "no backpack" in table(items=[{"name": "Chalk"}]).effects("ann")
    assert not table(items=[{"name": "Chalk"}, {"name": "Sack"}]).effects("ann")


@pytest.mark.parametrize(
    ("rest", "items", "hp", "fatigue", "rations", "minutes"),
    [
        ("short_rest", PACK, 5, 3, 1, 10),
        ("short_rest", [], 2, 3, 0, 10),
        ("long_rest", PACK, 5, 0, 1, 8 * HOURS),
        ("long_rest", [], 2, 0, 0, 8 * HOURS),
        ("bedrest", PACK, 5, 0, 2, 7 * 24 * HOURS),
    ],
)
def test_each_rest_gives_what_it_should_and_moves_the_clock(rest, items, hp, fatigue, rations, minutes):
    t = table(fatigue=3, items=items)
    start, promised = t.world.minutes, t.preview_text(None, rest, party=ANN)
    t.do(None, rest, party=ANN)
    assert (t["ann"].hp, t["ann"].fatigue, t["ann"].rations) == (hp, fatigue, rations)
    assert t.world.minutes - start == minutes
    assert promised in t.text


def test_a_ration_is_kept_when_it_would_do_nothing_or_is_declined():
    full, fasting = table(hp=5), table()
    full.do(None, "short_rest", party=ANN)
    fasting.do("ann", "rest", eat=False)
    assert (full["ann"].rations, fasting["ann"].rations, fasting["ann"].hp) == (2, 2, 2)


def test_bedrest_heals_one_chosen_wound_for_500_xp():
    t = table(wounds=[{"name": "Bite"}, {"id": "burn", "name": "Burn"}], strength_lost=4)
    t.do(None, "bedrest", party=[{"who": "ann", "wound": "burn"}])
    assert ([wound.name for wound in t["ann"].wounds], t["ann"].xp, t["ann"].strength_lost) == (
        ["Bite"],
        500,
        0,
    )
    t.do("ann", "heal_wound", wound=t["ann"].wounds[0].id)
    assert (t["ann"].wounds, t["ann"].xp) == ((), 1000)


@pytest.mark.parametrize("rest", ["short_rest", "long_rest", "bedrest"])
def test_the_deprived_gain_nothing_from_rest(rest):
    t = table(lacking=["water"], minutes_without=24 * HOURS, fatigue=1, wounds=[{"name": "Bite"}])
    t.do(None, rest, party=ANN)
    assert (t["ann"].hp, t["ann"].rations, len(t["ann"].wounds)) == (2, 2, 1)
    assert t["ann"].fatigue >= 1
    assert "gains nothing, being Deprived" in t.text


def test_a_long_rest_with_a_ration_ends_hunger_and_sleeplessness_in_time():
    t = table(lacking=["food", "sleep"], minutes_without=20 * HOURS)
    t.do(None, "long_rest", party=ANN)
    assert (t["ann"].lacking, t["ann"].hp, t["ann"].rations) == ((), 5, 1)


def test_going_without_deprives_at_24_hours_and_tires_from_28():
    t = table()
    t.do(None, "pass_time", span="four_hours", times=5, party=[{"who": "ann", "lacking": ["food", "water"]}])
    assert not t["ann"].deprived
    assert "is Deprived" in t.preview_text(None, "pass_time", span="four_hours")
    t.do(None, "pass_time", span="four_hours")
    assert (t["ann"].deprived, t["ann"].fatigue) == (True, 0)
    t.do(None, "pass_time", span="ten_minutes", times=23)
    assert t["ann"].fatigue == 0
    t.do(None, "pass_time", span="ten_minutes")
    assert t["ann"].fatigue == 1
    t.do(None, "pass_time", span="a_day")
    assert (t["ann"].fatigue, t["npc"].fatigue, t.world.day, t.world.time) == (7, 0, 3, "12:00")


def test_ending_the_last_cause_stops_the_clock_and_leaves_the_fatigue():
    t = table(lacking=["food", "water"], minutes_without=30 * HOURS, fatigue=1)
    t.do("ann", "meet_need", remedy="ration")
    assert (t["ann"].deprived, t["ann"].rations) == (True, 1)
    t.do("ann", "meet_need", remedy="water")
    assert (t["ann"].deprived, t["ann"].minutes_without, t["ann"].fatigue) == (False, 0, 1)


def test_someone_unticked_in_the_form_for_passing_time_is_supplied():
    t = table(lacking=["food"])
    form = t.game.table_actions["pass_time"].initial(t.scene(), {})
    t.do(None, "pass_time", **form)
    assert t["ann"].minutes_without == 4 * HOURS
    t.do(None, "pass_time", **{**form, "party": []})
    assert (t["ann"].lacking, t["ann"].minutes_without) == ((), 0)


def test_only_the_referee_marks_who_goes_without():
    t = table()
    t.do("npc", "go_without", lacking=["sleep"])
    assert t["npc"].lacking == ("sleep",)
    with pytest.raises(Refusal, match="Only the Referee"):
        t.do("ann", "go_without")


def test_setting_the_clock_makes_nobody_hungrier():
    t = table(lacking=["food"])
    t.do(None, "set_clock", day=9, hour=21, minute=5)
    assert (t.world.day, t.world.time, t["ann"].minutes_without) == (9, "21:05", 0)


def test_one_background_a_level_is_learned_and_paid_for():
    t = table(coins=700)
    t.do("ann", "learn", name="Scribe", mentor="Old Hob", weeks=3, fee=200)
    learned = t["ann"].backgrounds[1]
    assert (learned.mentor, learned.weeks, learned.cost, t["ann"].coins) == ("Old Hob", 3, 600, 100)
    with pytest.raises(Refusal, match="gain a level"):
        t.do("ann", "learn", name="Poet", mentor="Nan")
    t.do("ann", "level")
    with pytest.raises(Refusal, match="costs 200"):
        t.do("ann", "learn", name="Poet", mentor="Nan")
    t.do("ann", "learn", name="Poet", mentor="Nan", pay=False)
    assert (len(t["ann"].backgrounds), t["ann"].coins) == (3, 100)


def test_xp_is_awarded_with_extras():
    t = table()
    t.do(None, "award", xp=100, party=[{"who": "ann", "extra": 50}])
    t.do("ann", "xp", by=-25)
    assert (t["ann"].xp, t["npc"].xp) == (125, 0)


def test_combat_is_off_unless_the_campaign_asks_for_it():
    with pytest.raises(Refusal, match="combat rules"):
        table().do("ann", "attack", 1)


@pytest.mark.parametrize(
    ("faces", "hp", "strength", "wounds"),
    [([3], 2, 9, 0), ([5], 0, 9, 0), ([8, 6], 0, 6, 0), ([8, 7], 0, 6, 1)],
)
def test_damage_goes_through_armour_then_hp_then_strength(faces, hp, strength, wounds):
    t = table(
        combat=True,
        items=[{"name": "Club", "kind": "simple_weapon"}, {"name": "Axe", "kind": "martial_weapon"}],
    )
    t.do("ann", "attack", *faces, target="npc")
    assert (t["npc"].hp, t["npc"].score("strength"), len(t["npc"].wounds)) == (hp, strength, wounds)
    assert t.game.is_out(t.cast["npc"]) == bool(wounds)
    assert not any(character.isdigit() for character in t.heard_by_players)


def test_strength_0_is_death_and_a_heavy_load_leaves_no_hp_to_lose():
    t = table(combat=True, strength=4, items=[ANVILS])
    t.do("ann", "damage", 1, amount=1)
    assert (t["ann"].hp, t["ann"].score("strength")) == (2, 3)
    t.do("npc", "attack", 4, target="ann")
    assert t.cast["ann"].status == "dead"


def test_only_the_referee_sees_the_risk_to_an_npc():
    t = table(combat=True)
    assert "risks" not in t.preview_text("ann", "attack", target="npc")
    assert "ann risks a Wound (24%) or death (0%)" in t.preview_text("npc", "attack", target="ann")


def test_an_attack_opens_on_a_foe_who_is_still_fighting():
    t = Play(GAME, {"down": {"strength": 0}, "up": {}}, ann={}, bo={})
    assert [GAME.actions["attack"].initial(t.scene(who), {})["target"] for who in ("ann", "up")] == [
        "up",
        "ann",
    ]


def test_a_treasure_hunter_made_in_one_tap_is_armed():
    assert all(one_tap(GAME, seed).weapons for seed in range(12))
