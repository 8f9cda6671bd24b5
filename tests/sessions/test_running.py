import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.core.write import who
from campaigns.journal.operations import save_page
from campaigns.journal.pages import wording_for
from characters import roster
from characters.sessions.recaps import chat_text
from characters.sessions.statistics import Statistics
from rules.records import announce
from tests.support.tables import Table


def start(table):
    assert table.narrator.post("start_session").status_code == 200
    return table.campaign.things.get(kind="session", status="playing")


def end(table, thing):
    response = table.narrator.post("end_session", thing)
    assert response.status_code == 200, response.content
    thing.refresh_from_db()
    return table.campaign.things.get(ref=thing.data["recap"])


def undo(table, event=None):
    return table.narrator.post("undo", (event or table.last_event).number)


def change_npc(table, operation, npc):
    with table.narrator.writing() as write:
        operation(write, write.viewer.thing(npc.ref))


def add_words(table, recap, words):
    with table.narrator.writing() as write:
        page = write.viewer.thing(recap.ref)
        wording = wording_for(write.viewer, page)
        save_page(write, page, wording.but(text=f"{wording.text}\n\n{words}"))


def test_ending_rewards_those_who_came_and_one_undo_takes_it_back(db):
    table = Table("add")
    wren, away = table.character(xp=0), table.character("Bram", table.other, xp=0)
    gone = table.character("Odile", xp=0)
    change_npc(table, lambda write, thing: roster.set_status(write, thing, "dead"), gone)
    thing = start(table)
    assert table.narrator.post("start_session").status_code == 422
    table.player.do(wren, "add_item", item__name="Rope")
    assert table.player.post("end_session", thing).status_code == 403
    recap = end(table, thing)
    assert table.narrator.post("end_session", thing).status_code == 422
    assert [table.sheet(each).xp for each in (wren, away, gone)] == [1, 0, 0]

    ending = table.last_event
    add_words(table, recap, "My own words.")
    assert undo(table, ending).status_code == 200
    assert table.sheet(wren).xp == 0
    assert "is under way" in table.player.get("campaign").text

    assert table.narrator.get("session_register", thing).text.count("checked") == 2
    table.narrator.post("mark_register", thing, here=[table.other.seat.ref])
    assert "My own words." in end(table, thing).data["text"]
    assert [table.sheet(each).xp for each in (wren, away)] == [0, 1]

    ending = table.last_event
    assert start(table).name == "Session 2"
    assert undo(table, ending).status_code == 422


def test_an_award_that_needs_choices_is_offered(table):
    wren = table.character()
    end(table, start(table))
    (link,) = re.findall(r'hx-get="([^"]+award[^"]+)"', table.narrator.get("campaign").text)
    assert re.search(rf'value="{wren.ref}"\s+checked', table.narrator.client.get(link).text)
    assert "Award Features" not in table.player.get("campaign").text


@pytest.mark.django_db
@pytest.mark.parametrize("system", ["aasb", "adventure"])
def test_no_award_is_invented_where_the_book_gives_none(system):
    table = Table(system)
    wren = table.character()
    before = table.sheet(wren)
    end(table, start(table))
    assert (table.sheet(wren), "sparkle" in table.narrator.get("campaign").text) == (before, True)


def test_the_recap_holds_only_what_every_player_may_know(table):
    wren = table.character()
    grix, masked, lurker = (table.npc(name) for name in ("Grix", "Marker One", "Marker Two"))
    thing = start(table)
    for npc in (grix, masked):
        change_npc(table, roster.reveal, npc)
    with table.narrator.writing() as write:
        write.log("encounter.started", announce("npc.added", who=[who(each) for each in (wren, lurker)]))
    table.narrator.do(grix, "add_item", item__name="Marker purse")
    table.player.do(wren, "add_item", item__name="Marker mistake")
    undo(table)
    with table.narrator.writing() as write:
        line = announce("item.added", who=who(wren), item="Marker gift", count=1)
        write.log("action.add_item", line, audience="narrators")
    table.player.do(wren, "add_item", item__name="*Odd* %%key%% [[x]] <b>")
    change_npc(table, roster.hide, masked)
    recap = end(table, thing)
    add_words(table, recap, "%%Marker secret%%")
    recap.refresh_from_db()
    assert chat_text(table.narrator.viewer, recap).split("\n\n") == [
        "Recap of Session 1",
        "At the table: Wren.",
        "We met Grix.",
        "Loot: Wren came away with *Odd* %%key%% [[x]] <b>.",
    ]

    def read():
        return table.player.get("campaign").text + table.player.get("session", thing).text

    assert "We met" not in read()
    change_npc(table, roster.hide, grix)
    assert "Grix, now hidden" in table.narrator.post("publish_recap", thing).json()["reason"]
    change_npc(table, roster.reveal, grix)
    table.narrator.post("publish_recap", thing)
    assert ("We met" in read(), "Marker" in read()) == (True, False)


def test_statistics_count_only_the_rolls_that_the_viewer_may_see(table):
    wren, bram, lurker = table.character(), table.character("Bram", table.other), table.npc("Marker")
    table.player.do(wren, "roll", ability="vigour", faces=[1])
    thing = start(table)
    table.player.do(wren, "roll", ability="vigour", faces=[2])
    table.player.do(wren, "roll", ability="vigour", faces=[3], secret="on")
    table.other.do(bram, "roll", ability="vigour", faces=[2])
    table.narrator.do(lurker, "roll", ability="vigour", faces=[4])
    table.other.do(bram, "roll", ability="vigour", faces=[1])
    undo(table)

    def faces(member, *scope):
        tally = Statistics(member.viewer, *scope).whole
        return sorted(face for counts in tally.faces.values() for face in counts.elements())

    assert faces(table.other, thing) == [2, 2]
    assert faces(table.player, thing) == [2, 2, 3]
    assert faces(table.narrator, thing) == [2, 2, 3, 4]
    assert faces(table.other, thing, wren) == [2]
    assert faces(table.other, None, wren) == [1, 2]
    page = table.other.get("dice_statistics", session=thing.ref).text
    assert ("2 rolls that you can see" in page, "Expected" in page, "Marker" in page) == (True, True, False)
    assert table.other.get("dice_statistics", character=lurker.ref).status_code == 404


def test_past_sessions_are_listed_in_stretches_and_cost_the_front_page_nothing(table, monkeypatch):
    monkeypatch.setattr("characters.sessions.regions.AT_A_TIME", 2)
    queries = []
    table.player.get("campaign")
    for _session in range(3):
        end(table, start(table))
        with CaptureQueriesContext(connection) as asked:
            table.player.get("campaign")
        queries.append(len(asked))
    assert len(set(queries)) == 1
    page = table.player.get("sessions").text
    assert re.findall(r"Session (\d)", page) == ["3", "2"]
    earlier = table.player.get("sessions", after=re.search(r"after=(\w+)", page)[1]).text
    assert re.findall(r"Session (\d)", earlier) == ["1"]


def test_the_recap_tells_of_an_encounter_without_its_unseen_foes(table):
    wren, grix, lurker = table.character(), table.npc(revealed=True), table.npc("Marker")
    thing = start(table)
    assert (
        table.narrator.post("start_now", who=[each.ref for each in (wren, grix, lurker)]).status_code == 200
    )
    table.narrator.post("defeat", lurker)
    table.narrator.post("end_encounter")
    assert end(table, thing).data["text"] == "At the table: Wren.\n\nWe fought Grix."


def test_ending_calls_off_asked_rolls_and_undoing_it_asks_again(table):
    wren, session = table.character(), start(table)
    table.narrator.post("ask", "roll", ability="vigour", stakes="The ferry drifts off")
    end(table, session)
    assert 'class="call"' not in table.player.get("sheet", wren).text
    undo(table)
    assert 'class="call"' in table.player.get("sheet", wren).text
