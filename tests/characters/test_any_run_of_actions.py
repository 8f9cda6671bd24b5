"""Seeded random play in every game, through the same forms that people use."""

import random
from dataclasses import replace

import pytest

from campaigns.models import Thing
from characters.scenes import scene_for
from rules import creation
from rules.dice import Dice, TypedDice
from rules.errors import Refusal
from rules.npcs import ladder_of, make
from rules.performing import perform, with_effects
from rules.phrasing import phrase
from rules.records import Line, Throw
from rules.registry import GAMES, game_of
from rules.sheets import Character
from rules.web.reading import submitted
from tests.support.monkey import filled_form
from tests.support.tables import Table


def every_option_on(game):
    return game.options.checked({name: True for name, on in game.options() if on is False})


def a_foe(slug, dice):
    return make(slug, dice.pick(ladder_of(slug).rungs).key, dice).sheet


def lines_of(record):
    yield record.title
    for entry in record.entries:
        yield from (
            (entry.label, Line(key=entry.outcome), *entry.notes) if isinstance(entry, Throw) else [entry]
        )


def without_ids(value):
    if isinstance(value, dict):
        return {key: without_ids(part) for key, part in value.items() if key != "id"}
    return [without_ids(part) for part in value] if isinstance(value, list) else value


@pytest.mark.parametrize("slug", GAMES)
def test_sheets_stay_valid_records_read_and_real_dice_give_the_same(slug):
    game, chance = game_of(slug), random.Random(slug)
    taken = set()
    for _evening in range(6):
        dice = Dice(chance)
        cast = {"foe": Character("foe", "Foe", a_foe(slug, dice), npc=True)}
        for ref in "ab":
            sheet, _rolls = creation.finish(game.scene(dice, actor=Character(ref, ref, game.sheet())))
            cast[ref] = Character(ref, ref, sheet)
        world, options = game.world(), chance.choice((game.options(), every_option_on(game)))
        for _turn in range(150):
            actor = chance.choice([None, *cast.values(), *cast.values()]) if game.table_actions else cast["a"]
            name, model = chance.choice(list((game.all_actions if actor else game.table_actions).items()))
            scene = game.scene(
                Dice(chance), actor=actor, narrating=True, world=world, options=options, load_cast=cast.values
            )
            try:
                action = submitted(model, filled_form(model, scene, chance))
                done = with_effects(perform(action, scene), scene)
            except Refusal:
                continue
            taken.add(name)
            assert model.rolls or not scene.dice.rolled, f"{name} rolls without saying so"
            assert all(
                phrase(line, game.all_words, str) for line in (*lines_of(done.record), *action.preview(scene))
            )
            assert 0 <= (action.chance(scene) or 0) <= 1
            again = perform(action, replace(scene, dice=TypedDice(die.face for die in scene.dice.rolled)))
            for ref, sheet in done.sheets.items():
                assert game.sheet.checked(sheet.stored()) == sheet
                assert without_ids(again.sheets[ref].stored()) == without_ids(sheet.stored())
                cast[ref] = replace(cast[ref], sheet=sheet)
            world = done.world or world
    assert len(taken) > 0.7 * len({**game.all_actions, **game.table_actions})


@pytest.mark.django_db
@pytest.mark.parametrize("slug", GAMES)
def test_undoing_everything_in_turn_restores_each_state_exactly(slug):
    table, chance = Table(slug), random.Random(slug)
    game, narrator = table.campaign.game, table.narrator
    things = [
        table.character("Wren"),
        table.character("Odile"),
        table.npc(**a_foe(slug, Dice(chance)).stored()),
    ]

    def state():
        return table.campaign.data, list(Thing.objects.order_by("pk").values("ref", "status", "data"))

    history = []
    for _turn in range(45):
        thing = chance.choice([None, *things, *things]) if game.table_actions else things[0]
        name, model = chance.choice(list((game.all_actions if thing else game.table_actions).items()))
        scene = scene_for(narrator.viewer, thing and Thing.objects.get(pk=thing.pk))
        form, before = dict(filled_form(model, scene, chance).lists()), state()
        url = narrator.url("do", thing, name) if thing else narrator.url("table_do", name)
        response = narrator.client.post(url, form, headers={"HX-Request": "true"})
        assert response.status_code in (200, 422)
        if response.status_code == 422:
            assert state() == before
        elif table.last_event.undoable:
            history.append((table.last_event.number, before))
    for thing in things:
        assert narrator.get("sheet", thing).status_code == 200
    assert len(history) > 10
    for number, before in reversed(history):
        assert narrator.post("undo", number).status_code == 200
        assert state() == before


@pytest.mark.django_db
@pytest.mark.parametrize("slug", GAMES)
def test_every_form_opens_or_says_why_not(slug):
    table = Table(slug)
    game, wren = table.campaign.game, table.character()
    replies = [table.narrator.get("form", wren, name) for name in game.all_actions]
    replies += [table.narrator.get("table_form", name) for name in game.table_actions]
    replies += [table.narrator.get(route, wren) for route in ("by_hand", "sheet_more")]
    assert {reply.status_code for reply in replies} <= {200, 422}
    assert table.player.get("paper").status_code == table.player.get("by_hand", wren).status_code == 200
