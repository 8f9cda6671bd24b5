import pytest

from rules.aoad.creation import SPREADS
from rules.aoad.game import GAME
from rules.aoad.sheet import Adventurer
from rules.errors import NeedDie, Refusal
from tests.rules.scripted import Play

JOB = {
    "id": "j",
    "title": "Baker",
    "skills": ["Knead", "Haggle", "Rise early"],
    "perk": "Warm",
    "flaw": "Floury",
}
ROWING = {"id": "row", "name": "Rowing", "basics": True}


def die(current, base=8):
    return {"base": base, "current": current}


def table(options=None, **fields):
    return Play(GAME, options=options, a=fields, b={})


def contest(play, *faces, conflict=False, **mine):
    rows = [{"who": "a", "ability": "vigour", **mine}, {"who": "b", "ability": "vigour"}]
    play.do(None, "contest", *faces, contestants=rows, conflict=conflict)


def rest(play, kind, **params):
    play.do(None, "rest", kind=kind, party=[{"who": "a"}], **params)


def test_there_are_nineteen_ways_to_start():
    assert len(SPREADS) == 19


@pytest.mark.parametrize(
    ("options", "faces", "kept"),
    [
        ({"helps": ["j-0"]}, (2, 6), 6),
        ({"helps": ["j-0", "j-perk"], "advantage": True}, (2, 6), 6),
        ({"helps": ["j-flaw"]}, (2, 6), 6),
        ({"hinders": ["j-flaw"]}, (2, 6), 2),
        ({"helps": ["j-0", "j-1"], "hinders": ["j-flaw"]}, (3,), 3),
        ({"helps": ["j-0"], "permission": True}, (3,), 3),
        ({"helps": ["row"]}, (3,), 3),
        ({"helps": ["cloak-skill"]}, (2, 6), 6),
    ],
)
def test_tags_give_advantage_disadvantage_or_only_permission(options, faces, kept):
    play = table(jobs=[JOB], training=[ROWING], items=[{"id": "cloak", "name": "Cloak", "skill": "Vanish"}])
    assert play.throw("a", "roll", *faces, ability="vigour", **options).value == kept


def test_the_top_face_is_the_current_dies():
    assert table(vigour=die(4)).throw("a", "roll", 4, ability="vigour").outcome == "critical"


@pytest.mark.parametrize(
    ("face", "house_rule", "ticks"), [(4, False, 1), (3, False, 0), (3, True, 1), (1, True, 0)]
)
def test_practice_ticks_on_a_success(face, house_rule, ticks):
    play = table({"complications_tick": house_rule}, training=[ROWING])
    play.do("a", "roll", face, ability="vigour", helps=["row"])
    assert play["a"].training[0].ticks == ticks


def test_a_roll_gives_one_tick_and_the_third_brings_advantage():
    play = table(training=[{**ROWING, "ticks": 2}, {"id": "ski", "name": "Skiing", "basics": True}])
    play.do("a", "roll", 5, ability="vigour", helps=["row", "ski"])
    assert [skill.ticks for skill in play["a"].training] == [3, 0]
    assert play.throw("a", "roll", 1, 5, ability="vigour", helps=["row"]).value == 5


def test_a_skill_without_its_basics_cannot_be_tagged():
    with pytest.raises(Refusal):
        table(training=[{**ROWING, "basics": False}]).do("a", "roll", 5, ability="vigour", helps=["row"])


def test_a_contest_won_on_a_low_number_still_ticks():
    play = table(training=[ROWING])
    contest(play, 2, 1, helps=["row"])
    assert play["a"].training[0].ticks == 1


def test_the_winner_of_a_conflict_damages_or_spares_once():
    play = table()
    contest(play, 5, 2, conflict=True)
    play.do("a", "strike", loser="b", ability="cunning")
    contest(play, 5, 2, conflict=True)
    play.do("a", "strike", loser="b", ability="spare")
    assert (play["b"].cunning.current, play["b"].lowered) == (6, ["cunning"])
    with pytest.raises(Refusal):
        play.do("a", "strike", loser="b", ability="cunning")


def test_a_drawn_conflict_harms_nobody():
    play = table()
    contest(play, 5, 5, conflict=True)
    assert play["a"] == play["b"] == Adventurer()


def test_damage_past_d4_is_one_check_for_each_ability():
    play = table(cunning=die(4), vigour=die(6))
    play.do("a", "damage", 2, 1, abilities=["cunning", "vigour", "willpower"], steps=2, cause="A long fall")
    assert [(injury.ability, injury.cause) for injury in play["a"].injuries] == [("vigour", "A long fall")]
    assert {ability.current for ability in play["a"].abilities.values()} == {4}


def test_an_injury_blocks_rolls_but_not_further_checks_and_outlasts_rest():
    play = table(vigour=die(4), injuries=[{"id": "arm", "ability": "vigour"}])
    for blocked in (lambda: play.do("a", "roll", 4, ability="cunning"), lambda: contest(play, 4, 4)):
        with pytest.raises(Refusal, match="Injured"):
            blocked()
    play.do("a", "damage", 1, abilities=["vigour"])
    rest(play, "good")
    play.do("a", "resolve_injury", injury="arm")
    assert (len(play["a"].injuries), play["a"].vigour.current) == (1, 8)


def test_a_die_is_raised_no_further_than_d12_and_rest_lowers_it_only_when_asked():
    play = table()
    play.do("a", "raise", narrating=True, ability="vigour", steps=5)
    rest(play, "good")
    assert play["a"].vigour.current == 12
    rest(play, "good", settle=True)
    assert play["a"].vigour.current == 8


@pytest.mark.parametrize(("kind", "size"), [("adequate", 8), ("breather", 6)])
def test_a_lesser_rest_raises_the_one_ability_that_the_player_picks(kind, size):
    play = table(cunning=die(4), vigour=die(4))
    rest(play, kind)
    play.do("a", "recover", ability="vigour")
    assert (play["a"].cunning.current, play["a"].vigour.current) == (4, size)
    with pytest.raises(Refusal):
        play.do("a", "recover", ability="cunning")


def test_a_second_breather_waits_for_the_story():
    play = table(vigour=die(4))
    rest(play, "breather")
    with pytest.raises(Refusal, match="story has moved"):
        rest(play, "breather")
    play.do(None, "story_moves")
    rest(play, "breather")
    assert play["a"].vigour.current == 8


def test_the_player_chooses_between_two_consequences():
    play = table(items=[{"id": "spade", "name": "Spade"}])
    play.do("a", "consequence", narrating=True, first="damage:vigour", second="item:spade")
    with pytest.raises(Refusal):
        play.do("a", "choose_consequence", consequence="complication")
    play.do("a", "choose_consequence", consequence="item:spade")
    assert play["a"] == Adventurer()


def test_load_counts_items_and_tools_past_five_against_base_vigour():
    items = [{"name": kind, "kind": kind, "quantity": 6} for kind in ("tool", "pocket", "heavy", "standard")]
    play = table(vigour=die(4, base=6), items=[*items, {"name": "Brick", "quantity": 5}])
    assert (play["a"].load, play["a"].capacity) == (6, 6)
    assert "is overloaded" in play.do("a", "add_item", item={"name": "Oar"})[-1]


def learned(**fields):
    return table(
        training=[{"id": name, "name": name, "basics": True, "ticks": 3} for name in "xyz"], **fields
    )


NEW_JOB = {"title": "Pilot", "skills": list("xyz"), "perk": "Calm", "flaw": "Damp"}


def test_a_new_job_moves_a_step_of_base_and_current_size_together():
    play = learned(vigour=die(6))
    play.do("a", "form_job", **NEW_JOB, lower="cunning", higher="vigour")
    assert (play["a"].cunning.stored(), play["a"].vigour.stored()) == (die(6, base=6), die(8, base=10))
    assert (play["a"].jobs[0].skills, play["a"].training) == (("x", "y", "z"), ())


@pytest.mark.parametrize("fields", [{"cunning": die(4, base=4)}, {"vigour": die(8, base=12)}])
def test_a_swap_stays_within_d4_and_d12(fields):
    with pytest.raises(Refusal, match="base size"):
        learned(**fields).do("a", "form_job", **NEW_JOB, lower="cunning", higher="vigour")


def test_a_second_conflict_won_leaves_the_first_loser_waiting():
    play = table(beaten=["wolf"])
    contest(play, 5, 2, conflict=True)
    assert play["a"].beaten == ("wolf", "b")


def test_a_rests_unused_choice_does_not_heal_later_damage():
    play = table(rest_due="adequate")
    play.do("a", "damage", abilities=["vigour"])
    assert play.prompts("a") == []


def test_real_dice_are_asked_for_by_contestant():
    with pytest.raises(NeedDie) as need:
        contest(table(), 5, 2, advantage=True)
    assert need.value.why == "b"
