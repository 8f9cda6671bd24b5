import json
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import Dice
from rules.npcs import Npc, Order, Persona, generate, ladder_of, make, moved, rerolled
from rules.npcs.casting import numbered
from rules.npcs.lists import agree, concepts, names, phrases, suited
from rules.npcs.persona import KINDS, SETTINGS
from rules.registry import game_of
from rushlight.cli import main

SLUGS = ["aoad", "add", "aasb", "trilemma", "adventure"]
SORTS = list(product(KINDS, SETTINGS))
# Each ladder's figures, written out again so that a slip in the code's own table shows.
AOAD = [(12, 1, 3), (16, 1, 2), (20, 2, 1), (24, 3, 1), (30, 4, 2), (36, 5, 2)]
AASB = [(15, 22, 1, 3), (23, 28, 1, 4), (29, 34, 1, 6), (35, 40, 4, 9), (41, 46, 7, 12), (47, 52, 11, 16)]


def dice(seed=1):
    return Dice(Random(seed))


def check_legal(slug, place, sheet):
    if slug == "aoad":
        sizes = [ability.base for ability in sheet.abilities.values()]
        assert (sum(sizes), len(set(sheet.strengths)), len(set(sheet.weaknesses))) == AOAD[place]
        assert not sheet.lowered
    elif slug == "add":
        points = [12, 18, 27, 36, 45, 54]
        assert sheet.points == points[place]
        assert min(sheet.scores.values()) >= 1
        assert sheet.sixth_name
        assert all(part.points == points[max(place - 1, 0)] for part in sheet.parts)
    elif slug == "aasb":
        scores, (low, high, least_hp, most_hp) = (
            (sheet.strength, sheet.dexterity, sheet.willpower),
            AASB[place],
        )
        assert low <= sum(scores) <= high
        assert 3 <= min(scores) <= max(scores) <= 18
        assert least_hp <= sheet.hp == sheet.max_hp <= most_hp
    elif slug == "trilemma":
        assert (sheet.metal, sheet.edge_total) == [(6, 1), (9, 2), (12, 3), (15, 4), (18, 6)][place]
        assert len({edge.name for edge in sheet.edges}) == len(sheet.edges)
    else:
        assert sheet.adventure + sheet.armor == [1, 3, 5, 7, 10, 14][place]
        assert min(sheet.adventure, sheet.armor) >= 0
    ladder = ladder_of(slug)
    assert ladder.match(sheet) == (ladder.rungs[place], True)
    assert game_of(slug).sheet.checked(sheet.stored()) == sheet


@pytest.mark.parametrize("slug", SLUGS)
@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(seed=st.integers(), sort=st.sampled_from(SORTS), boss=st.booleans(), data=st.data())
def test_npcs_are_legal_when_made_rerolled_and_moved(slug, seed, sort, boss, data):
    ladder, source = ladder_of(slug), dice(seed)
    locks = data.draw(st.sets(st.sampled_from(["name", "role", "look", "want", "manner", *ladder.locks])))
    for place, rung in enumerate(ladder.rungs):
        order = Order(rung=rung.key, kind=sort[0], setting=sort[1], boss=boss and slug == "add")
        (npc,) = generate(slug, order, source)
        assert (npc.persona.kind, npc.persona.setting) == sort
        check_legal(slug, place, npc.sheet)
        check_legal(slug, place, rerolled(slug, npc, locks, source).sheet)
        other = data.draw(st.integers(0, len(ladder.rungs) - 1))
        check_legal(slug, other, moved(slug, npc, ladder.rungs[other].key, source).sheet)


@pytest.mark.parametrize(("kind", "setting"), SORTS)
def test_twenty_in_a_row_are_all_different(kind, setting):
    for seed, rung in enumerate(["petty", "troublesome", "daunting"]):
        npcs = generate("adventure", Order(rung=rung, kind=kind, setting=setting, count=20), dice(seed))
        assert len({npc.name for npc in npcs}) == 20
        assert len({(npc.persona.look, npc.persona.want, npc.persona.manner) for npc in npcs}) == 20
        assert len({npc.persona.want for npc in npcs}) >= 16
        assert len({npc.persona.manner for npc in npcs}) >= 16


@pytest.mark.parametrize(("kind", "setting"), SORTS)
def test_every_concept_has_what_its_rungs_need(kind, setting):
    for tier, (_sides, strengths, weaknesses) in enumerate(AOAD, start=1):
        fitting = [concept for concept in concepts(kind, setting) if tier in concept.tiers]
        assert len(fitting) >= 2
        for concept in fitting:
            assert len(concept.strengths) >= strengths, concept.role
            assert len(concept.weaknesses) >= weaknesses, concept.role
            assert agree(concept.temper, concept.temper), concept.role


def test_words_never_contradict_the_concept_or_each_other():
    for kind, setting in SORTS:
        tempers = {
            text: temper
            for topic in ("marks", "wants", "manners")
            for text, temper in phrases(kind, setting, topic)
        }
        by_role = {concept.role: concept for concept in concepts(kind, setting)}
        for npc in generate(
            "adventure", Order(rung="moderate", kind=kind, setting=setting, count=30), dice()
        ):
            persona = npc.persona
            chosen = (persona.look.partition("; ")[2], persona.want, persona.manner)
            whole = by_role[persona.role].temper.union(*(tempers[text] for text in chosen))
            assert agree(whole, whole), persona


def test_a_mindless_monster_is_given_nothing_to_say():
    hydra = next(concept for concept in concepts("monster", "fantasy") if concept.role == "Hydra")
    manners = [text for text, _temper in suited(phrases("monster", "fantasy", "manners"), hydra.temper)]
    assert "Is dreadfully polite" not in manners
    assert "Taps three times before it does anything" in manners


def test_names_in_use_are_avoided_even_when_the_lists_run_out():
    every = [" ".join(pair) for pair in product(*names("beast", "space"))]
    order = Order(rung="petty", kind="beast", setting="space", count=3)
    made = [npc.name for npc in generate("aoad", order, dice(), taken=[name.upper() for name in every[1:]])]
    assert made[0] == every[0]
    assert len(set(made)) == 3
    assert not set(made) & set(every[1:])


def test_copies_take_the_first_free_numbers():
    assert numbered("Wolf", 2, ["wolf 1", "Wolf 3"]) == ["Wolf 2", "Wolf 4"]


def test_a_reroll_keeps_what_is_locked_and_changes_the_rest():
    npc = make("aoad", "troublesome", dice(), kind="person")
    again = rerolled("aoad", npc, {"name", "want", "abilities"}, dice(2))
    assert (again.name, again.persona.want) == (npc.name, npc.persona.want)
    assert again.sheet.abilities == npc.sheet.abilities
    assert again.persona.role != npc.persona.role
    assert again.persona.manner != npc.persona.manner


def test_locked_strengths_keep_the_role_they_belong_to():
    npc = make("aoad", "daunting", dice())
    again = rerolled("aoad", npc, {"strengths"}, dice(2))
    assert (again.persona.role, again.sheet.strengths) == (npc.persona.role, npc.sheet.strengths)
    assert again.name != npc.name


def test_a_role_of_the_narrators_own_is_not_given_the_old_roles_traits():
    npc = make("aoad", "troublesome", dice(), kind="person")
    baker = Npc(npc.name, npc.persona.but(role="Baker"), npc.sheet)
    again = rerolled("aoad", baker, {"role"}, dice())
    assert again.persona.role == "Baker"
    assert not set(again.sheet.strengths) & set(npc.sheet.strengths)


def test_moving_up_adds_and_takes_nothing_away():
    npc = make("aoad", "moderate", dice())
    higher = moved("aoad", npc, "troublesome", dice())
    assert (higher.name, higher.persona) == (npc.name, npc.persona)
    assert higher.sheet.strengths[:2] == npc.sheet.strengths
    assert all(higher.sheet.ability(name).base >= old.base for name, old in npc.sheet.abilities.items())


@pytest.mark.parametrize("slug", SLUGS)
def test_an_npc_written_by_hand_can_be_moved_and_rerolled(slug):
    npc = Npc("Mine", Persona(), game_of(slug).sheet())
    assert ladder_of(slug).match(moved(slug, npc, "challenging", dice()).sheet).exact
    assert rerolled(slug, npc, {"name", "role"}, dice()).name == "Mine"


def test_moving_an_npc_does_not_heal_it():
    npc = make("aoad", "daunting", dice())
    hurt = Npc(npc.name, npc.persona, npc.sheet.with_ability("vigour", current=10))
    vigour = moved("aoad", hurt, "challenging", dice()).sheet.vigour
    assert vigour.current == vigour.base - 2


def test_an_edited_sheet_shows_the_rung_it_is_nearest():
    sheet = make("add", "moderate", dice()).sheet
    assert (
        ladder_of("add").match(sheet.but(**dict.fromkeys(sheet.scores, 7))).label == "Nearest to Challenging"
    )


def test_trilemma_has_the_books_five_foes():
    foes = [(npc.name, npc.sheet.metal, npc.sheet.edge_total) for npc in ladder_of("trilemma").ready_made()]
    assert foes == [
        ("Goblin", 6, 1),
        ("Bandit Chief", 9, 3),
        ("Group of bandits", 12, 2),
        ("Sorcerer", 10, 3),
        ("Angry Mob", 18, 0),
    ]


def test_the_command_prints_json(capsys):
    assert main(["npc", "aoad", "Troublesome", "--count", "3", "--json"]) == 0
    npcs = json.loads(capsys.readouterr().out)
    shapes = [(sum(npc["abilities"].values()), len(npc["strengths"]), len(npc["weaknesses"])) for npc in npcs]
    assert shapes == [(24, 3, 1)] * 3
    assert len({npc["name"] for npc in npcs}) == 3


@pytest.mark.parametrize("slug", SLUGS)
def test_a_seed_repeats_the_commands_output(slug, capsys):
    printed = []
    for seed in ("7", "7", "8"):
        main(["npc", slug, "daunting", "--count", "4", "--seed", seed])
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1] != printed[2]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("aoad deadly", "The difficulties are: petty, simple"),
        ("chess petty", "no game called"),
        ("aoad petty --count 0", "How many: must be 1 or more"),
        ("aoad petty --count 1001", "must be 1000 or less"),
        ("aoad petty --boss", "no bosses"),
    ],
)
def test_the_command_names_a_mistake(words, reason, capsys):
    assert main(["npc", *words.split()]) == 1
    assert reason in capsys.readouterr().err


def test_a_dangerous_npc_gets_no_pet_name():
    order = Order(rung="daunting", kind="machine", setting="fantasy", count=80)
    firsts = {npc.name.split()[0] for npc in generate("aoad", order, dice())}
    assert "Reckoning" in firsts
    assert not firsts & {"Whimsy", "Tuppence", "Bobbin"}


def test_asked_for_anyone_the_workshop_mostly_makes_people():
    source = dice()
    kinds = [make("adventure", "troublesome", source, setting="fantasy").persona.kind for _npc in range(100)]
    assert kinds.count("person") > 50
    assert set(kinds) == set(KINDS)
