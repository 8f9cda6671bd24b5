import re

import pytest

from campaigns.live.regions import region_html
from characters.encounters.regions import shown_order
from characters.workshop.bestiary import Bestiary
from characters.workshop.designs import Design
from tests.support.tables import Table


def up(member):
    order = shown_order(member.viewer)
    return order.round, *(each.thing.name for each in order.up)


def names(member):
    return [each.thing.name for each in shown_order(member.viewer).combatants]


def ok(response):
    assert response.status_code == 200, response.content
    return response


def prepare(table):
    ok(table.narrator.post("prepare_encounter", name="The ford"))
    return table.campaign.things.get(kind="encounter")


@pytest.fixture
def fight(db):
    table = Table("add")
    table.wren, table.bram = table.character(agility=7), table.character("Bram", table.other, agility=3)
    return table


@pytest.mark.parametrize("system", ["aoad", "add", "aasb", "trilemma", "adventure"])
def test_a_prepared_encounter_starts_in_one_tap_and_ends(db, system):
    table = Table(system)
    wren, narrator, plan = table.character(), table.narrator, prepare(table)
    rung = re.search(r'name="rung" value="([^"]+)"', narrator.get("encounter", plan).content.decode())[1]
    ok(narrator.post("add_foes", plan, rung=rung, count=2))
    foes = table.campaign.things.filter(kind="npc")
    assert [foe.status for foe in foes.all()] == ["away", "away"]
    ok(narrator.post("start_encounter", plan))
    assert len(names(narrator)) == 3
    assert names(table.player) == ["Wren"]
    assert table.last_event.record["title"]["key"] == "encounter.started"
    for route, *args in [("table",), ("encounters",), ("encounter_panel",), ("combatant", wren)]:
        ok(narrator.get(route, *args))
    assert "End turn" in region_html(table.player.viewer, "turn")
    ok(table.player.post("end_turn", wren, round=1))
    ok(narrator.post("defeat", foes.first()))
    ok(narrator.post("end_encounter"))
    assert table.player.log()[-2:] == ["Round 2.", "The encounter ends in round 2."]
    assert sorted(foe.status for foe in foes.all()) == ["active", "away"]
    assert "The ford" in region_html(narrator.viewer, "encounters")


def test_foes_come_from_the_campaign_and_the_bestiary_and_can_ambush(fight):
    narrator, grix, plan = fight.narrator, fight.npc(agility=2), prepare(fight)
    sheet = fight.campaign.game.sheet.checked({"agility": 4, "strength": 3}).stored()
    [wolf] = Bestiary(narrator.person.pk, "add").add([Design(name="Wolf", sheet=sheet)], kept=True)
    offers = narrator.get("encounter_offers", plan).content
    assert b"Wolf" in offers
    assert b"Grix" in offers
    ok(narrator.post("add_foes", plan, npc=grix))
    ok(narrator.post("add_foes", plan, creature=wolf, count=2))
    ok(narrator.post("edit_encounter", plan, reveal="on", first="foes"))
    ok(narrator.post("start_encounter", plan, faces=[2, 6, 1]))
    assert names(fight.player) == ["Wolf 1", "Wren", "Wolf 2", "Grix", "Bram"]
    assert "<small>10</small>" not in region_html(fight.player.viewer, "encounter")
    ok(narrator.post("undo", fight.last_event.number))
    assert not shown_order(narrator.viewer)
    assert not fight.player.viewer.things("npc")


def test_a_player_ends_their_own_turn_once(fight):
    ok(fight.narrator.post("start_now"))
    assert not region_html(fight.other.viewer, "turn")
    assert fight.other.post("end_turn", fight.bram, round=1).status_code == 403
    assert fight.other.post("end_turn", fight.wren, round=1).status_code == 403
    ok(fight.player.post("end_turn", fight.wren, round=1))
    ok(fight.other.post("end_turn", fight.bram, round=1))
    assert b"already over" in fight.narrator.post("end_turn", fight.wren, round=1).content
    assert up(fight.player) == (2, "Wren")


def as_players_see_it(lurkers):
    """Two rounds, in which the narrator takes each hidden turn as it falls due."""
    table = Table("add")
    wren, bram = table.character(agility=7), table.character("Bram", table.other, agility=3)
    hidden = [table.npc(f"Lurker {agility}", agility=agility, strength=3) for agility in lurkers]
    seen, taken = [], []

    def look():
        html = table.player.get("table").content.decode()
        html = re.sub(r'(version|datetime)="[^"]*"|(entry-|undo/|log/)\d+', "", html)
        for ref in (table.campaign.ref, wren.ref, bram.ref, *table.narrator.viewer.seats):
            html = html.replace(ref, "")
        seen.append(re.sub(r"\b[0-9a-f]{8}\b", "", html))

    ok(table.narrator.post("start_now", first=[each.ref for each in hidden[:1]], faces=[1] * len(hidden[:1])))
    for round in (1, 2):
        for member, character in ((table.player, wren), (table.other, bram)):
            look()
            while (order := shown_order(table.narrator.viewer)).up[0].hidden:
                ok(table.narrator.post("end_turn", order.up[0].thing, round=order.due(order.up[0])))
                taken.append(order.up[0].place.rank[0])
            look()
            ok(member.post("end_turn", character, round=round))
    ok(table.narrator.post("end_encounter"))
    look()
    return seen, taken


def test_players_see_the_same_fight_with_hidden_foes_as_without(db):
    alone, _taken = as_players_see_it([])
    watched, taken = as_players_see_it([8, 5, 1])
    assert taken == [9, 5, 1, 9, 5]
    assert watched == alone


def test_a_hidden_foe_never_holds_up_a_player(fight):
    fight.npc(agility=9, strength=3)
    ok(fight.narrator.post("start_now"))
    ok(fight.player.post("end_turn", fight.wren, round=1))
    assert (up(fight.other), up(fight.narrator)) == ((1, "Bram"), (1, "Grix"))


def test_the_knocked_out_are_passed_over_and_the_retired_drop_out(fight):
    grix = fight.npc(revealed=True, agility=5, strength=1, resilience=0)
    ok(fight.narrator.post("start_now"))
    fight.narrator.do(grix, "health", by=-1)
    ok(fight.player.post("end_turn", fight.wren, round=1))
    assert up(fight.player) == (1, "Bram")
    ok(fight.other.post("set_status", fight.bram, status="retired"))
    assert up(fight.player) == (2, "Wren")
    assert names(fight.player) == ["Wren", "Grix"]


def test_joining_late_moving_and_leaving(fight):
    narrator = fight.narrator
    ok(narrator.post("start_now"))
    ok(fight.player.post("end_turn", fight.wren, round=1))
    quick, slow = (
        fight.npc(name, True, agility=agility, strength=3) for name, agility in (("Zip", 9), ("Mog", 1))
    )
    ok(narrator.post("join_encounter", who=quick))
    ok(narrator.post("join_encounter", who=slow))
    assert names(narrator) == ["Zip", "Wren", "Bram", "Mog"]
    assert up(narrator) == (1, "Bram")
    assert b"already taking part" in narrator.post("join_encounter", who=slow).content
    ok(narrator.post("move_turn", slow))
    assert up(narrator) == (1, "Mog")
    ok(narrator.post("leave_encounter", slow))
    ok(fight.other.post("end_turn", fight.bram, round=1))
    assert up(narrator) == (2, "Zip")


def test_with_no_turn_order_anyone_may_act(table):
    _wren, bram = table.character(), table.character("Bram", table.other)
    ok(table.narrator.post("start_now"))
    assert b"End it first" in table.narrator.post("start_now").content
    ok(table.other.post("end_turn", bram, round=1))
    assert up(table.player) == (1, "Wren")
    ok(table.narrator.post("give_turn_back", bram))
    assert up(table.player) == (1, "Wren", "Bram")
    ok(table.narrator.post("next_round", round=1))
    assert table.narrator.post("next_round", round=1).status_code == 422
    assert up(table.player) == (2, "Wren", "Bram")


def test_adventures_markers_reset_with_the_turn_and_come_back_on_undo(db):
    table = Table("adventure")
    wren = table.character()
    ok(table.narrator.post("start_now"))
    table.player.do(wren, "use", pace="fast")
    ok(table.player.post("end_turn", wren, round=1))
    assert table.sheet(wren).used == ()
    ok(table.narrator.post("undo", table.campaign.events.get(kind="encounter.turn").number))
    assert table.sheet(wren).used == ("fast",)
    assert up(table.player) == (1, "Wren")


def test_stale_notes_do_not_overwrite_newer_ones(table):
    plan = prepare(table)
    ok(table.narrator.post("edit_encounter", plan, notes="Mud", _was_notes=""))
    assert b"Mud" in table.narrator.post("edit_encounter", plan, notes="Fog", _was_notes="").content


def test_redoing_cannot_give_two_running_encounters(fight):
    ok(fight.narrator.post("start_now"))
    ok(fight.narrator.post("undo", fight.last_event.number))
    undoing = fight.last_event.number
    ok(fight.narrator.post("start_now"))
    assert fight.narrator.post("undo", undoing).status_code == 422


def test_the_end_of_an_encounter_clears_what_a_turn_had_used(db):
    table = Table("adventure")
    wren = table.character()
    ok(table.narrator.post("start_now"))
    table.player.do(wren, "use", pace="fast")
    ok(table.narrator.post("end_encounter"))
    assert table.sheet(wren).used == ()
