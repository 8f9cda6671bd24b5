import pytest
from django.core.exceptions import PermissionDenied

from campaigns.core.write import writing
from campaigns.models import Seat

EIGHT = {"base": 8, "current": 8}


def test_a_retried_tap_happens_once(table):
    wren = table.character()
    for _try in range(2):
        table.player.do(wren, "coins", gain=5, key="tap")
    assert table.sheet(wren).coins == 15


def test_a_retried_tap_leads_where_the_first_did(table):
    first, second = (table.player.post("make_whole", key="tap")["HX-Redirect"] for _try in range(2))
    assert first == second
    assert table.campaign.things.count() == 1


def test_one_seats_key_does_not_swallow_anothers_tap(table):
    wren = table.character()
    table.player.do(wren, "coins", gain=1, key="tap")
    table.narrator.do(wren, "coins", gain=1, key="tap")
    assert table.sheet(wren).coins == 12


def test_a_refusal_names_its_cause_and_changes_nothing(table):
    wren, events = table.character(), table.campaign.last_event
    response = table.player.post("do", wren, "coins", spend=11)
    assert (response.status_code, response.json()["reason"]) == (
        422,
        "That costs 11, and the purse holds 10.",
    )
    assert (table.sheet(wren).coins, table.campaign.last_event) == (10, events)


def test_real_dice_are_asked_for_one_by_one_and_marked(table):
    wren = table.character(vigour=EIGHT)
    asked = table.player.post("do", wren, "roll", ability="vigour", advantage="on", faces=[3])
    assert (asked.status_code, b"Roll a d8" in asked.content) == (428, True)
    table.player.do(wren, "roll", ability="vigour", advantage="on", faces=[3, 8])
    assert table.last_event.real_dice
    assert table.narrator.log()[-1].endswith("8, with 3 dropped: Critical Success.")


@pytest.mark.parametrize("faces", [[9], [0], [4, 4], ["four"]])
def test_impossible_faces_are_refused(table, faces):
    assert (
        table.player.post(
            "do", table.character(vigour=EIGHT), "roll", ability="vigour", faces=faces
        ).status_code
        == 422
    )


def test_faces_are_ignored_unless_the_roll_is_marked_as_real(table):
    wren = table.character(vigour=EIGHT)
    for _roll in range(12):
        table.player.client.post(table.player.url("do", wren, "roll"), {"ability": "vigour", "faces": 8})
    assert len(set(table.player.log()[-12:])) > 1


def test_someone_removed_while_their_tap_waited_changes_nothing(table):
    waiting = table.player.viewer
    with table.narrator.writing() as write:
        seat = Seat.objects.get(pk=waiting.seat.pk)
        seat.left = True
        write.save_seat(seat)
    with pytest.raises(PermissionDenied), writing(waiting):
        pass


def test_a_reply_brings_the_page_up_to_date(table):
    wren = table.character()
    watching = f"since={table.campaign.version}&region=sheet:{wren.ref}&region=navigation"
    table.other.post("talk", text="Hello")
    update = table.player.client.post(
        table.player.url("do", wren, "coins"),
        {"gain": 7},
        headers={"HX-Request": "true", "Rushlight-Live": watching},
    ).json()
    assert ["Hello" in entry["html"] for entry in update["entries"]] == [False, True, False]
    assert "<b>17</b>" in update["regions"][f"sheet:{wren.ref}"]
