"""Nothing that a player sees before the dice are rolled depends on a revealed NPC's numbers."""

import random

import pytest

from campaigns.models import Thing
from characters.scenes import scene_for
from rules.dice import Dice
from rules.npcs import ladder_of, make, moved
from tests.support.monkey import filled_form
from tests.support.tables import Table


@pytest.mark.django_db
@pytest.mark.parametrize("slug", ["aoad", "add", "aasb", "trilemma", "adventure"])
def test_forms_previews_and_chances_are_the_same_against_any_npc(slug):
    table, dice = Table(slug), Dice(random.Random(slug))
    game, player, rungs = table.campaign.game, table.player, ladder_of(slug).rungs
    with table.narrator.writing() as write:
        options = dict.fromkeys(game.options.model_fields, True)
        write.update_campaign(data={**write.campaign.data, "options": options})
    weak = make(slug, rungs[0].key, dice)
    wren, foe = table.character(), table.npc(revealed=True, **weak.sheet.stored())
    scene = scene_for(player.viewer, Thing.objects.get(pk=wren.pk))
    forms = [
        (name, dict(filled_form(model, scene, dice.chance).lists()))
        for name, model in game.all_actions.items()
        for _attempt in range(30)
    ]
    at_foe = [(name, form) for name, form in forms if [foe.ref] in form.values()]
    asked = {name: [form for each, form in at_foe if each == name][:3] for name, _form in at_foe}

    def seen():
        return [
            player.get(route, wren, name, **form, _button="=").content
            for name, forms in asked.items()
            for form in forms
            for route in ("form", "preview", "chances")
        ]

    before = seen()
    with table.narrator.writing() as write:
        strong = moved(slug, weak, rungs[-1].key, dice).sheet.stored()
        write.update(Thing.objects.get(pk=foe.pk), data={**foe.data, "sheet": strong})
    assert before
    assert seen() == before


@pytest.mark.django_db
@pytest.mark.parametrize("roller", ["player", "narrator"])
def test_sneaking_past_a_hidden_watcher_does_not_betray_it(roller):
    table = Table("adventure")
    wren, lurker, guard = table.character(adventure=3), table.npc("Lurker"), table.npc("Guard", revealed=True)
    table.narrator.post("ask", "sneak", who=wren, watchers=[lurker.ref, guard.ref])
    ask = table.campaign.things.get(kind="ask")
    faces = [5, 5, 1, 9] if roller == "narrator" else [5, 5]  # a player is not asked for the lurker's dice
    assert getattr(table, roller).post("answer", ask, wren, faces=faces).status_code == 200
    assert len(table.last_event.record["entries"]) == 2  # one throw, and that Wren is hidden from the guard
    assert "Lurker" in table.narrator.log()[-1]
    for page in (table.player.get("log"), table.player.get("sheet", wren)):
        assert "hidden from Guard, until" in page.text
        assert not {"Someone", "Lurker"} & set(page.text.replace(",", " ").split())
