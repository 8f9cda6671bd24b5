from itertools import product

import pytest

from tests.support.tables import Table


def test_the_display_has_a_spectators_rights_whoever_opens_it(table):
    wren, grix = table.character(), table.npc()
    table.narrator.post("start_now")
    table.narrator.post("talk", text="A whisper", to=table.player.seat)
    table.player.do(wren, "roll", ability="cunning", secret="on")
    table.player.do(wren, "roll", ability="vigour")
    for member in (table.narrator, table.player):
        address = member.get("display").url
        html = member.client.get(address).content.decode()
        assert "Wren rolls Vigour" in html
        assert "Round 1" in html
        assert "~display/live/" in html
        assert not any(secret in html for secret in ("Grix", grix.ref, "A whisper", "Cunning", "hx-post"))
    assert table.narrator.client.post(address.replace("table/display/", "turns/end/")).status_code == 403
    assert table.outsider.client.get(address).status_code == 404


def test_viewing_as_a_player_shows_their_call_but_cannot_answer_it(table):
    wren = table.character()
    table.narrator.post("ask", "roll", ability="vigour")
    as_player = f"{table.campaign.ref}~{table.player.seat.ref}"
    assert as_player in table.narrator.get("table").content.decode()
    ask = table.campaign.things.get(kind="ask")
    page, answer = (
        url.replace(table.campaign.ref, as_player)
        for url in (table.narrator.url("table"), table.narrator.url("answer", ask, wren))
    )
    assert answer in table.narrator.client.get(page).content.decode()
    assert table.narrator.client.post(answer).status_code == 403


def test_a_barred_table_action_is_left_off_the_toolbar(db, monkeypatch):
    table = Table("add")
    monkeypatch.setattr(table.campaign.game.table_actions["race"], "barred", lambda scene: "Not now")
    html = table.narrator.get("table").content.decode()
    assert table.narrator.url("table_form", "rest") in html
    assert table.narrator.url("table_form", "race") not in html


@pytest.mark.parametrize("system", ["aoad", "adventure"])
def test_nonsense_in_any_field_is_refused_or_ignored(db, system):
    table = Table(system)
    narrator, wren, grix, game = table.narrator, table.character(), table.npc(), table.campaign.game
    narrator.post("prepare_encounter", name="The ford")
    plan = table.campaign.things.get(kind="encounter")
    narrator.post("ask", game.asks[0])
    ask = table.campaign.things.get(kind="ask")
    both = {f"contestants.{each.ref}.who": each.ref for each in (wren, grix)}
    tries = [
        *(
            (("ask", name), "who stakes ability attribute opposition watchers tables", {})
            for name in game.asks
        ),
        (
            ("ask", game.contest or "none"),
            f"ability conflict contestants.{wren.ref}.ability contestants.x.who",
            both,
        ),
        (("answer", ask, wren), "ability helps attribute rival", {}),
        (("add_foes", plan), "npc creature rung count", {}),
        (("edit_encounter", plan), "name notes reveal first", {}),
        (("start_now",), "who first", {}),
        (("join_encounter",), "who", {}),
        (("end_turn", wren), "round", {}),
    ]
    for route, fields, rest in tries:
        for field, value in product(fields.split(), ("", "9" * 5000)):
            assert narrator.post(*route, **rest, **{field: value}).status_code in (200, 404, 422)
