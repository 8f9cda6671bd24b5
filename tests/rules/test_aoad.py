from dataclasses import replace

import pytest

from rules.aoad.creation import SPREADS
from rules.aoad.game import GAME
from rules.aoad.sheet import Adventurer
from rules.dice import TypedDice
from rules.errors import Refusal
from rules.performing import perform, with_effects
from rules.sheets import Character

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


class Play:
    """Two adventurers, `a` and `b`, and scripted dice."""

    def __init__(self, options=None, **fields):
        self.options = GAME.options.checked(options or {})
        self.cast = {
            "a": Character("a", "A", Adventurer.checked(fields)),
            "b": Character("b", "B", Adventurer()),
        }

    def __getattr__(self, ref):
        return self.cast[ref].sheet

    def do(self, name, /, *faces, by="a", **params):
        actor = self.cast[by] if name in GAME.all_actions else None
        dice = TypedDice(faces)
        scene = GAME.scene(
            dice, actor=actor, narrating=True, options=self.options, load_cast=self.cast.values
        )
        model = (GAME.all_actions if actor else GAME.table_actions)[name]
        done = with_effects(perform(model.checked(params), scene), scene)
        dice.finish()
        self.cast |= {ref: replace(self.cast[ref], sheet=sheet) for ref, sheet in done.sheets.items()}
        return done.record

    def contest(self, *faces, conflict=False, **mine):
        rows = [{"who": "a", "ability": "vigour", **mine}, {"who": "b", "ability": "vigour"}]
        return self.do("contest", *faces, contestants=rows, conflict=conflict)

    def rest(self, kind, **params):
        return self.do("rest", kind=kind, party=[{"who": "a"}], **params)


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
    play = Play(jobs=[JOB], training=[ROWING], items=[{"id": "cloak", "name": "Cloak", "skill": "Vanish"}])
    assert play.do("roll", *faces, ability="vigour", **options).entries[0].value == kept


def test_the_top_face_is_the_current_dies():
    assert Play(vigour=die(4)).do("roll", 4, ability="vigour").entries[0].outcome == "critical"


@pytest.mark.parametrize(
    ("face", "house_rule", "ticks"), [(4, False, 1), (3, False, 0), (3, True, 1), (1, True, 0)]
)
def test_practice_ticks_on_a_success(face, house_rule, ticks):
    play = Play({"complications_tick": house_rule}, training=[ROWING])
    play.do("roll", face, ability="vigour", helps=["row"])
    assert play.a.training[0].ticks == ticks


def test_a_roll_gives_one_tick_and_the_third_brings_advantage():
    play = Play(training=[{**ROWING, "ticks": 2}, {"id": "ski", "name": "Skiing", "basics": True}])
    play.do("roll", 5, ability="vigour", helps=["row", "ski"])
    assert [skill.ticks for skill in play.a.training] == [3, 0]
    assert play.do("roll", 1, 5, ability="vigour", helps=["row"]).entries[0].value == 5


def test_a_skill_without_its_basics_cannot_be_tagged():
    with pytest.raises(Refusal):
        Play(training=[{**ROWING, "basics": False}]).do("roll", 5, ability="vigour", helps=["row"])


def test_a_contest_won_on_a_low_number_still_ticks():
    play = Play(training=[ROWING])
    play.contest(2, 1, helps=["row"])
    assert play.a.training[0].ticks == 1


def test_the_winner_of_a_conflict_damages_or_spares_once():
    play = Play()
    play.contest(5, 2, conflict=True)
    play.do("strike", loser="b", ability="cunning")
    play.contest(5, 2, conflict=True)
    play.do("strike", loser="b", ability="spare")
    assert (play.b.cunning.current, play.b.lowered) == (6, ["cunning"])
    with pytest.raises(Refusal):
        play.do("strike", loser="b", ability="cunning")


def test_a_drawn_conflict_harms_nobody():
    play = Play()
    play.contest(5, 5, conflict=True)
    assert play.a == play.b == Adventurer()


def test_damage_past_d4_is_one_check_for_each_ability():
    play = Play(cunning=die(4), vigour=die(6))
    play.do("damage", 2, 1, abilities=["cunning", "vigour", "willpower"], steps=2, cause="A long fall")
    assert [(injury.ability, injury.cause) for injury in play.a.injuries] == [("vigour", "A long fall")]
    assert {ability.current for ability in play.a.abilities.values()} == {4}


def test_an_injury_blocks_rolls_but_not_further_checks_and_outlasts_rest():
    play = Play(vigour=die(4), injuries=[{"id": "arm", "ability": "vigour"}])
    for blocked in (lambda: play.do("roll", 4, ability="cunning"), lambda: play.contest(4, 4)):
        with pytest.raises(Refusal, match="Injured"):
            blocked()
    play.do("damage", 1, abilities=["vigour"])
    play.rest("good")
    play.do("resolve_injury", injury="arm")
    assert (len(play.a.injuries), play.a.vigour.current) == (1, 8)


def test_a_die_is_raised_no_further_than_d12_and_rest_lowers_it_only_when_asked():
    play = Play()
    play.do("raise", ability="vigour", steps=5)
    play.rest("good")
    assert play.a.vigour.current == 12
    play.rest("good", settle=True)
    assert play.a.vigour.current == 8


@pytest.mark.parametrize(("kind", "size"), [("adequate", 8), ("breather", 6)])
def test_a_lesser_rest_raises_the_one_ability_that_the_player_picks(kind, size):
    play = Play(cunning=die(4), vigour=die(4))
    play.rest(kind)
    play.do("recover", ability="vigour")
    assert (play.a.cunning.current, play.a.vigour.current) == (4, size)
    with pytest.raises(Refusal):
        play.do("recover", ability="cunning")


def test_a_second_breather_waits_for_the_story():
    play = Play(vigour=die(4))
    play.rest("breather")
    with pytest.raises(Refusal, match="story has moved"):
        play.rest("breather")
    play.do("story_moves")
    play.rest("breather")
    assert play.a.vigour.current == 8


def test_the_player_chooses_between_two_consequences():
    play = Play(items=[{"id": "spade", "name": "Spade"}])
    play.do("consequence", first="damage:vigour", second="item:spade")
    with pytest.raises(Refusal):
        play.do("choose_consequence", consequence="complication")
    play.do("choose_consequence", consequence="item:spade")
    assert play.a == Adventurer()


def test_load_counts_items_and_tools_past_five_against_base_vigour():
    items = [{"name": kind, "kind": kind, "quantity": 6} for kind in ("tool", "pocket", "heavy", "standard")]
    play = Play(vigour=die(4, base=6), items=[*items, {"name": "Brick", "quantity": 5}])
    assert (play.a.load, play.a.capacity) == (6, 6)
    assert play.do("add_item", item={"name": "Oar"}).entries[-1].key == "overloaded"


def learned(**fields):
    return Play(training=[{"id": name, "name": name, "basics": True, "ticks": 3} for name in "xyz"], **fields)


NEW_JOB = {"title": "Pilot", "skills": list("xyz"), "perk": "Calm", "flaw": "Damp"}


def test_a_new_job_moves_a_step_of_base_and_current_size_together():
    play = learned(vigour=die(6))
    play.do("form_job", **NEW_JOB, lower="cunning", higher="vigour")
    assert (play.a.cunning.stored(), play.a.vigour.stored()) == (die(6, base=6), die(8, base=10))
    assert (play.a.jobs[0].skills, play.a.training) == (("x", "y", "z"), ())


@pytest.mark.parametrize("fields", [{"cunning": die(4, base=4)}, {"vigour": die(8, base=12)}])
def test_a_swap_stays_within_d4_and_d12(fields):
    with pytest.raises(Refusal, match="base size"):
        learned(**fields).do("form_job", **NEW_JOB, lower="cunning", higher="vigour")
