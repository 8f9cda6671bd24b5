from fractions import Fraction

import pytest

from rules.add.game import GAME
from rules.add.sheet import Gear, Hero, Part
from rules.errors import NeedDie, Refusal
from tests.rules.scripted import Play

SWORD = Gear(id="sword", name="Sword", kind="weapon", bonus="1d6")
BOW = Gear(id="bow", name="Bow", kind="weapon", bonus="+1", stat="agility")
COAT = Gear(id="coat", name="Coat", kind="armour", bonus="+2")
SHIELD = Gear(id="shield", name="Shield", kind="shield", bonus="+1")
BOOTS = Gear(id="boots", name="Boots", bonus="+3", dodging=True)
NIM = Hero(
    strength=6, resilience=4, agility=5, wisdom=2, social=4, sixth=6, sixth_name="Frost", items=[SWORD, BOW]
)
OGRE = Hero(strength=7, resilience=5, agility=3, sixth_name="Gulping", items=[COAT, SHIELD, BOOTS])
HEAD = Part(id="head", name="Head", strength=8, resilience=1, weapon="+3")
TAIL = Part(id="tail", name="Tail", strength=2, resilience=1, armour="+1")


def table(nim=NIM, ogre=OGRE, **options):
    return Play(GAME, {"Ogre": ogre}, options, Nim=nim)


def test_derived_numbers():
    assert (NIM.health, NIM.move, NIM.points, NIM.mana) == (14, 20, 27, 8)


def test_gear_has_its_tier():
    tiers = [Gear(name="x", bonus=bonus).tier for bonus in (None, "+3", "1d6", "1d6+1", "2d6")]
    assert tiers == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("faces", "outcome", "working"),
    [
        ((4, 3), "Success", "6 − 4 + 3 (Sword) = 5 degrees"),
        ((6, 1), "Success", "6 − 6 + 1 (Sword) = 1 degree"),
        ((1, 2, 5), "Critical", "6 − 1 + 2 (Sword) + 5 (critical) = 12 degrees"),
        ((7,), "Failure", "7 is over 6"),
        ((10,), "Fumble", "A 10 always fails"),
    ],
)
def test_a_test_shows_its_working(faces, outcome, working):
    said = table().do("Nim", "test", *faces, stat="strength", gear=["sword"])
    assert said == ["Nim tests Strength", f"Strength: {outcome}", working]


def test_house_rule_makes_a_tie_fail():
    play = table(tie_succeeds=False)
    assert play.chance("Nim", "test", stat="strength") == Fraction(1, 2)
    assert "6 is not under 6" in play.do("Nim", "test", 6, stat="strength")


def test_a_block_counts_armour_and_shield_and_the_rest_comes_off_health():
    play = table()
    said = play.do("Nim", "attack", 2, 6, 4, target="Ogre", weapon="sword")
    assert "5 − 4 + 3 (Coat, Shield) = 4 degrees" in said
    assert "Attack 10 less defence 4: 6 damage" in said
    assert play["Ogre"].health == 11


def test_players_hear_no_npc_numbers_in_an_attack():
    play = table()
    play.do("Nim", "attack", 2, 6, 4, target="Ogre", weapon="sword")
    assert play.told() == [
        "Nim attacks Ogre",
        "Attack with Strength: Success",
        "6 − 2 + 6 (Sword) = 10 degrees",
        "Block: Hurt",
    ]


def test_players_hear_their_own_damage_but_not_an_npcs_stats():
    play = table()
    play.do("Ogre", "attack", 2, 9, target="Nim")
    assert [line for line in play.told() if "7" in line or "Attack 5" in line] == []
    assert "Nim takes 5 damage: Health 14 → 9" in play.told()
    play.do("Ogre", "test", 5, stat="sixth")
    assert "Gulping" not in str(play.told())


def test_odds_against_an_npc_are_for_narrators():
    play, attack = table(), {"target": "Ogre", "weapon": "sword"}
    assert play.chance("Nim", "attack", **attack) is None
    assert "Your roll’s chance to succeed is 60%." in play.preview("Nim", "attack", **attack)
    assert play.chance("Nim", "attack", narrating=True, **attack) < Fraction(6, 10)
    assert "17" not in str(play.preview("Nim", "attack", **attack))
    assert "Ogre blocks with Resilience 5, and has 17 Health." in play.preview(
        "Nim", "attack", narrating=True, **attack
    )


def test_a_standing_dodge_uses_agility_and_marked_gear():
    play = table()
    play.do("Ogre", "stance", defence="dodge")
    said = play.do("Nim", "attack", 4, 2, target="Ogre", weapon="bow")
    assert "5 − 4 + 1 (Bow) = 2 degrees" in said
    assert "3 − 2 + 3 (Boots) = 4 degrees" in said
    assert "Dodge: Unharmed" in said
    assert play["Ogre"].damage == 0


def test_packed_armour_adds_nothing():
    play = table()
    play.do("Ogre", "stow", item="coat", stowed=True)
    assert play["Ogre"].defending().gear == ("+1",)


def test_a_defenders_fumble_adds_a_d6():
    assert "Attack 3 plus 4 for the fumble: 7 damage" in table().do("Nim", "attack", 3, 10, 4, target="Ogre")


def test_an_attackers_fumble_is_only_a_miss():
    play = table()
    assert play.do("Nim", "attack", 10, target="Ogre")[-1] == "The attack misses"
    assert (play["Nim"], play["Ogre"]) == (NIM, OGRE)


def test_a_helpless_target_rolls_no_defence():
    said = table().do("Nim", "attack", 2, target="Ogre", stat="social", defence="helpless")
    assert "Attack 2 with no defence: 2 damage" in said


@pytest.mark.parametrize(
    ("faces", "why"),
    [
        ((), "under the stat"),
        ((1,), "Gear"),
        ((1, 1), "Critical"),
        ((2, 1), "defender"),
        ((2, 1, 10), "fumble"),
    ],
)
def test_real_dice_are_asked_for_by_purpose(faces, why):
    with pytest.raises(NeedDie) as need:
        table().do("Nim", "attack", *faces, target="Ogre", weapon="sword")
    assert why in need.value.why


def test_a_hazard_is_defended_like_an_attack():
    play = table()
    assert play.chance("Nim", "defend", degrees=2) == Fraction(2, 10)
    play.do("Nim", "defend", 3, degrees=6, defence="dodge")
    assert play["Nim"].health == 10


def test_no_health_is_knocked_out_until_healed():
    play = table()
    assert play.do("Nim", "health", by=-30)[-1] == "Nim is knocked out: Health is 0"
    with pytest.raises(Refusal, match="knocked out"):
        play.do("Nim", "test", 1, stat="wisdom")
    assert "Nim comes round" in play.do("Nim", "health", by=1)
    assert play["Nim"].health == 1


def test_health_stops_at_full():
    play = table(NIM.but(damage=2))
    play.do("Nim", "health", by=9)
    assert play["Nim"].health == 14
    with pytest.raises(Refusal, match="already full"):
        play.do("Nim", "health", by=1)


def test_a_boss_falls_part_by_part():
    play = table(ogre=OGRE.but(parts=[HEAD, TAIL]))
    with pytest.raises(Refusal, match="not one of the choices"):
        play.do("Nim", "attack", 2, 9, target="Ogre")
    assert "A part of Ogre falls" in play.do("Nim", "attack", 2, 9, target="Ogre:tail")
    assert not GAME.is_out(play.cast["Ogre"])
    with pytest.raises(Refusal, match="not one of the choices"):
        play.do("Ogre", "attack", 2, 9, target="Nim", weapon="tail")
    said = play.do("Nim", "attack", 2, 6, 9, target="Ogre:head", weapon="sword")
    assert said[-1] == "Ogre is beaten: every part has fallen"


def test_a_part_attacks_with_its_own_stat_and_weapon():
    play = table(ogre=OGRE.but(parts=[TAIL, HEAD]))
    play.do("Ogre", "attack", 5, 9, target="Nim", weapon="head")
    assert play["Nim"].damage == 6
    assert "Head" not in str(play.told())


def test_parts_are_added_to_npcs_only():
    play = table()
    play.do("Ogre", "add_part", part={"name": "Claw"})
    play.do("Ogre", "remove_part", part=play["Ogre"].parts[0].id)
    assert play["Ogre"] == OGRE
    with pytest.raises(Refusal, match="Only an NPC"):
        play.do("Nim", "add_part", narrating=True, part={"name": "Claw"})


def test_mana_is_spent_by_the_sixth_stat_until_a_rest():
    play = table(NIM.but(mana_spent=6), mana=True)
    play.do("Nim", "test", 9, stat="wisdom")
    play.do("Nim", "test", 9, stat="sixth", mana=["free"])
    assert "Nim spends 1 mana, and has 1 of 8" in play.do("Nim", "test", 9, stat="sixth")
    assert "cannot cast" in play.do("Nim", "attack", 9, stat="sixth")[-1]
    with pytest.raises(Refusal, match="Not enough mana"):
        play.do("Nim", "test", 9, stat="sixth")
    play.do("Nim", "meditate")
    assert play["Nim"].mana == 8


@pytest.mark.parametrize("play", [table(), table(NIM.but(mana_exempt=True), mana=True)])
def test_mana_is_free_when_off_or_exempt(play):
    play.do("Nim", "test", 9, stat="sixth")
    assert play["Nim"].mana_spent == 0


@pytest.mark.parametrize(("health", "after"), [(None, 14), (3, 8), (0, 5)])
def test_rest_refills_mana_and_heals_what_the_gm_says(health, after):
    play = table(NIM.but(damage=9, mana_spent=4), mana=True)
    play.do(None, "rest", party=[{"who": "Nim"}], health=health)
    assert (play["Nim"].health, play["Nim"].mana) == (after, 8)


def test_rest_heals_every_part_of_a_boss():
    play = table(ogre=OGRE.but(parts=[HEAD.but(damage=3), TAIL.but(damage=4)]))
    play.do(None, "rest", party=[{"who": "Ogre"}])
    assert play["Ogre"].parts == (HEAD, TAIL)


def test_xp_is_awarded_banked_and_spent():
    play = table(NIM.but(damage=3))
    play.do(None, "award", party=[{"who": "Nim", "extra": 1}])
    assert play.prompts("Nim") == ["2 XP to spend on your stats"]
    assert play.do("Nim", "raise", stat="resilience") == [
        "Nim raises Resilience to 5",
        "Full Health rises from 14 to 16",
        "Move rises from 20 to 25",
        "1 XP left",
    ]
    assert play["Nim"].health == 13


@pytest.mark.parametrize(("nim", "why"), [(NIM, "no XP"), (NIM.but(xp=1, social=10), "not one of")])
def test_a_stat_needs_xp_and_stops_at_ten(nim, why):
    with pytest.raises(Refusal, match=why):
        table(nim).do("Nim", "raise", stat="social")


def test_initiative_ties_go_to_agility_then_players():
    play = table(ogre=OGRE.but(agility=5))
    rank = {who: GAME.initiative(play.scene(who), False).rank for who in play.cast}
    ambusher = GAME.initiative(table().scene("Ogre", [2]), True)
    assert ambusher.throw.value == 5
    assert rank["Nim"] > rank["Ogre"] > ambusher.rank


def test_the_highest_move_wins_a_race():
    play = table()
    play.do(None, "race", runners=[{"who": "Ogre"}, {"who": "Nim"}])
    assert play.told() == ["A race", "Nim gets there first", "Nim has Move 20"]


@pytest.mark.parametrize(("face", "shown"), [(3, ("hurt", 4)), (9, ("hurt", 5))])
def test_the_number_beside_a_defence_is_the_damage_that_got_through(face, shown):
    throw = table().throw("Nim", "defend", face, degrees=5)
    assert (throw.outcome, throw.value) == shown


def test_the_knocked_out_cannot_meditate():
    with pytest.raises(Refusal, match="knocked out"):
        table(NIM.but(damage=14, mana_spent=1), mana=True).do("Nim", "meditate")
