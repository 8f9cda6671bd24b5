import pytest

from campaigns.live.regions import region_html
from characters.asks.terms import all_wanted
from rules.registry import game_of
from tests.support.tables import Table


def asked(table, roll="roll", **data):
    response = table.narrator.post("ask", roll, **data)
    assert response.status_code == 200, response.content
    return table.campaign.things.filter(kind="ask").latest("pk")


def shown(member, name):
    return region_html(member.viewer, name)


def entered(*things):
    return {f"contestants__{thing.ref}__who": thing.ref for thing in things}


@pytest.fixture
def pair(table):
    return table.character(), table.character("Bram", table.other)


@pytest.mark.parametrize(
    ("system", "roll", "terms"),
    [
        ("aoad", "roll", {"ability": "cunning"}),
        ("add", "test", {"stat": "sixth"}),
        ("add", "defend", {"degrees": 1}),
        ("aasb", "save", {"ability": "dexterity"}),
        ("aasb", "luck", {}),
        ("trilemma", "test", {"disadvantage": "on"}),
        ("trilemma", "resist", {}),
        ("adventure", "check", {"attribute": "adventure", "opposition": 3}),
        ("adventure", "sneak", {}),
    ],
)
def test_an_asked_roll_is_one_button_and_its_answer_reaches_the_card(db, system, roll, terms):
    table = Table(system)
    wren = table.character()
    assert table.narrator.get("ask_form", roll=roll).status_code == 200
    ask = asked(table, roll, stakes="The rope frays", **terms)
    call = shown(table.player, "call")
    assert "The rope frays" in call
    assert "%" in call
    assert table.player.url("answer", ask, wren) in call
    assert table.player.get("answer_options", ask, wren).status_code == 200
    assert b"Chance" in table.player.get("answer_preview", ask, wren).content
    assert table.player.post("answer", ask, wren).status_code == 200
    assert table.last_event.kind == f"action.{roll}"
    assert not shown(table.player, "call")
    assert 'class="throw"' in shown(table.narrator, "asks")


@pytest.mark.parametrize("system", ["aoad", "add", "aasb", "trilemma", "adventure"])
def test_what_a_player_brings_is_a_field_of_some_asked_roll(system):
    game = game_of(system)
    assert set(game.brings) <= {name for wanted in all_wanted(game) for name in wanted.model.model_fields}


def test_loot_is_asked_for_on_the_tables_that_the_narrator_names(db):
    table = Table("adventure")
    wren = table.character()
    assert table.narrator.post("ask", "loot").status_code == 422
    ask = asked(table, "loot", tables=next(iter(table.campaign.game.tables)))
    assert table.player.post("answer", ask, wren).status_code == 200
    assert table.sheet(wren).haul


def test_a_player_answers_once_and_only_for_their_own_character(table, pair):
    wren, bram = pair
    ask = asked(table, ability="vigour")
    assert table.player.post("answer", ask, bram).status_code == 403
    assert table.spectator.post("answer", ask, wren).status_code == 403
    assert table.player.post("close_ask", ask).status_code == 403
    assert table.player.post("answer", ask, wren).status_code == 200
    assert b"already answered" in table.player.post("answer", ask, wren).content
    assert table.narrator.post("answer", ask, bram).status_code == 200
    assert "Clear" in shown(table.narrator, "asks")


def test_only_those_asked_are_called(table, pair):
    wren, bram = pair
    ask = asked(table, ability="vigour", who=wren)
    assert shown(table.player, "call")
    assert not shown(table.other, "call")
    assert b"not been asked" in table.other.post("answer", ask, bram).content


def test_a_player_cannot_change_the_terms(table, pair):
    ask = asked(table, ability="vigour", disadvantage="on")
    cheat = {"ability": "cunning", "disadvantage": "off", "advantage": "on"}
    assert table.player.post("answer", ask, pair[0], faces=[4], **cheat).status_code == 428
    table.player.post("answer", ask, pair[0], faces=[4, 1], **cheat)
    assert "Vigour. The die shows 1, with 4 dropped" in table.player.log()[-1]


def test_the_stat_can_be_left_to_the_player(table, pair):
    ask = asked(table)
    assert table.player.post("answer", ask, pair[0]).status_code == 422
    table.player.post("answer", ask, pair[0], ability="cunning", faces=[2])
    assert "Cunning. The die shows 2" in table.player.log()[-1]


def test_undoing_an_answer_gives_back_its_edge_point_and_asks_again(db):
    table = Table("trilemma")
    wren = table.character()
    before = table.sheet(wren)
    ask = asked(table, "test", stakes="a fall")
    table.player.post("answer", ask, wren, edge=before.edges[0].id, faces=[1, 2])
    assert table.sheet(wren).edges[0].left == before.edges[0].left - 1
    assert "a fall" in table.player.log()[-1]
    table.narrator.post("undo", table.last_event.number)
    assert table.sheet(wren) == before
    assert shown(table.player, "call")


def test_a_secret_answer_stays_out_of_other_players_cards(table, pair):
    table.player.post("answer", asked(table, ability="vigour"), pair[0], secret="on")
    assert [
        'class="throw"' in shown(each, "asks") for each in (table.narrator, table.player, table.other)
    ] == [
        True,
        True,
        False,
    ]


def test_a_secret_ask_is_between_the_narrator_and_the_player(table, pair):
    before = table.other.log()
    ask = asked(table, ability="vigour", who=pair[0], secret="on")
    table.narrator.post("answer", ask, pair[0], faces=[3], secret="on")
    assert "Vigour. The die shows 3" in table.player.log()[-1]
    assert table.other.log() == before
    assert not shown(table.other, "asks")


def test_a_roll_that_is_called_off_cannot_be_answered(table, pair):
    ask = asked(table, ability="vigour")
    table.narrator.post("close_ask", ask)
    assert not shown(table.player, "call")
    assert b"no longer wanted" in table.player.post("answer", ask, pair[0]).content


def test_a_sneak_past_a_hidden_watcher_does_not_name_them(db):
    table = Table("adventure")
    table.npc("Bystander")  # hidden too, and ahead of the watcher in the cast
    wren, grix = table.character(), table.npc()
    ask = asked(table, "sneak", watchers=grix)
    seen = shown(table.player, "call") + table.player.get("answer_preview", ask, wren).content.decode()
    assert table.player.post("answer", ask, wren, faces=[10, 1]).status_code == 200
    seen += table.player.get("table").content.decode()
    assert table.sheet(wren).hiding.watchers == ()
    assert "Grix" not in seen
    assert grix.ref not in seen


def test_a_contest_gathers_real_dice_and_is_rolled_once(table, pair):
    (wren, bram), grix = pair, table.npc()
    harder = {f"contestants__{bram.ref}__disadvantage": "on"}
    ask = asked(table, "contest", ability="vigour", conflict="on", **entered(wren, bram, grix), **harder)
    table.narrator.post("answer", ask, grix, faces=[2])
    assert table.other.post("answer", ask, bram, faces=[4]).status_code == 428
    table.other.post("answer", ask, bram, faces=[4, 1])
    card = shown(table.player, "asks")
    assert "Ready" in card
    assert "throw" not in card
    assert grix.ref not in card
    table.player.post("answer", ask, wren, faces=[4], secret="on")
    assert table.campaign.events.filter(kind="action.contest").count() == 1
    told = table.narrator.log()[-1]
    assert all(
        part in told
        for part in (
            "Wren, Vigour. The die shows 4",
            "Bram, Vigour. The die shows 1",
            "Grix, Vigour. The die shows 2",
        )
    )
    assert set(table.sheet(wren).beaten) == {bram.ref, grix.ref}
    assert "Wren, Vigour. The die shows 4" in table.other.log()[-1]
    assert "Grix" not in shown(table.other, "asks")


def test_an_opposed_save_goes_ahead_without_someone_left_out(db):
    table = Table("aasb")
    wren, bram, grix = table.character(), table.character("Bram", table.other), table.npc(revealed=True)
    assert table.narrator.get("ask_form", roll="opposed").status_code == 200
    assert table.narrator.post("ask", "opposed", **entered(wren)).status_code == 422
    ask = asked(table, "opposed", ability="strength", **entered(wren, bram, grix))
    table.player.post("answer", ask, wren, faces=[2])
    table.narrator.post("answer", ask, grix)
    table.narrator.post("excuse", ask, bram)
    assert table.last_event.kind == "action.opposed"
    assert [each["who"] for each in table.last_event.record["entries"][:2]] == [wren.ref, grix.ref]


def test_a_contestant_whose_die_has_changed_is_asked_again(table, pair):
    wren, bram = pair
    ask = asked(table, "contest", ability="vigour", **entered(wren, bram))
    table.player.post("answer", ask, wren, faces=[4])
    table.narrator.do(wren, "raise", ability="vigour")
    table.other.post("answer", ask, bram)
    assert shown(table.player, "call")
    assert not shown(table.other, "call")
