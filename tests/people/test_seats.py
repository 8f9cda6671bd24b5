import pytest

from campaigns.models import Seat, SeatRequest
from campaigns.seats import returning
from tests.support.visitors import Visitor, account, invite_path, private_note, reason


def asking(table, seat, role="player"):
    visitor = Visitor()
    visitor.reply = visitor.post(invite_path(table, role), seat=seat.ref)
    return visitor


def approve(table):
    return table.narrator.post("approve_seat", SeatRequest.objects.earliest("pk"))


def test_only_narrators_change_roles_and_one_always_remains(table):
    nia, pat = table.narrator, table.player
    assert pat.post("set_role", pat.seat, role="narrator").status_code == 403
    assert nia.post("set_role", table.outsider.seat, role="player").status_code == 404
    assert nia.post("set_role", pat.seat, role="king").status_code == 422
    Seat.objects.create(campaign=table.campaign, name="Imported", role="narrator")
    for refused in (
        nia.post("set_role", nia.seat, role="player"),
        nia.post("leave"),
        nia.post("remove_seat", nia.seat),
    ):
        assert "nobody to run it" in reason(refused)
    nia.post("set_role", pat.seat, role="narrator")
    assert nia.post("leave")["HX-Redirect"] == "/"
    assert pat.log()[-2:] == ["Pat now runs the game.", "Nia leaves the table."]


def test_someone_who_left_comes_back_to_their_seat_but_not_their_rank(table):
    noor = table.seat("Noor", "narrator")
    noor.post("leave")
    assert noor.get("table").status_code == 404
    Visitor(noor.client).post(invite_path(table), name="Noor")
    assert (noor.viewer.seat.left, noor.viewer.seat.role) == (False, "player")


def test_someone_removed_stays_out_until_let_back(table):
    pat, old = Visitor(table.player.client), invite_path(table)
    table.narrator.post("close_invite", role="spectator")
    table.narrator.post("remove_seat", table.player.seat, new_links="on")
    assert not pat.can_open(table)
    assert Visitor().get(old).status_code == 404
    assert "is closed" in table.narrator.get("invite", role="spectator").text
    assert "You were removed" in reason(pat.post(invite_path(table), name="Patrick"))
    assert asking(table, table.player.seat).reply.status_code == 422
    table.narrator.post("let_back", table.player.seat)
    assert pat.can_open(table)


def test_anyone_can_rename_themselves_but_not_as_someone_else(table):
    assert "already called" in reason(table.spectator.post("rename_seat", name="nia"))
    table.spectator.post("rename_seat", name="Samira")
    assert table.player.log()[-1] == "Sam now goes by Samira."


def test_viewing_as_a_player_shows_a_banner_and_the_way_back(table):
    address = f"/c/{table.campaign.ref}~{table.player.seat.ref}/"
    assert address in table.narrator.get("people").text
    assert "~" not in table.player.get("people").text
    page = table.narrator.client.get(f"{address}arrive/", follow=True).text
    assert "You are viewing as" in page
    assert table.narrator.url("people") in page


def test_an_approved_request_moves_that_seat_and_nothing_else(table):
    wren, note = table.character(), private_note(table.player, "Plans")
    elsewhere = Seat.objects.create(
        campaign=table.outsider.seat.campaign, person=table.player.person, role="player"
    )
    old, new = Visitor(table.player.client), asking(table, table.player.seat)
    waiting, code = new.reply["HX-Redirect"], SeatRequest.objects.get().code
    assert not new.can_open(table)
    assert code in new.get(waiting).text
    assert code in table.narrator.get("log").text
    assert "asks for their seat" not in table.player.get("log").text
    assert table.player.post("approve_seat", SeatRequest.objects.get()).status_code == 403
    assert table.outsider.post("approve_seat", SeatRequest.objects.get()).status_code == 422
    approve(table)
    assert new.client.get(waiting, follow=True).request["PATH_INFO"] == table.player.url("sheet", wren)
    assert not old.can_open(table)
    assert list(old.person.seats.all()) == [elsewhere]
    assert note not in table.player.viewer.things()
    assert table.other.log()[-2] == "Pat’s seat passes to a new browser."


def test_approving_one_request_drops_the_rivals_and_declining_says_so(table):
    _first, rival = asking(table, table.player.seat), asking(table, table.player.seat)
    other = asking(table, table.other.seat)
    approve(table)
    table.narrator.post("decline_seat", SeatRequest.objects.get())
    for refused in (rival, other):
        assert "not handed over" in refused.get(refused.reply["HX-Redirect"]).text
        assert not refused.can_open(table)


def test_narrators_and_account_holders_seats_cannot_be_asked_for(table):
    guest_narrator = table.seat("Noor", "narrator")
    account("Oli", table.other.person)
    page = Visitor().get(invite_path(table)).text
    for member in (table.narrator, guest_narrator, table.other, table.outsider):
        assert member.seat.ref not in page
        assert asking(table, member.seat).reply.status_code == 422
    assert "Pat" not in Visitor().get(invite_path(table, "spectator")).text
    assert asking(table, table.player.seat, "spectator").reply.status_code == 422


@pytest.mark.parametrize("since", ["promoted", "signed up"])
def test_a_seat_that_has_changed_since_the_request_is_not_passed_on(table, since):
    new = asking(table, table.player.seat)
    if since == "promoted":
        table.narrator.post("set_role", table.player.seat, role="narrator")
    else:
        account("Pat", table.player.person)
    assert "cannot be passed on" in reason(approve(table))
    assert not new.can_open(table)


@pytest.mark.parametrize("role", ["player", "narrator"])
def test_an_empty_seat_can_be_claimed_as_a_player(table, role):
    seat = Seat.objects.create(campaign=table.campaign, name="Imogen", role=role)
    new = asking(table, seat)
    approve(table)
    assert [(each, each.role) for each in new.person.seats.all()] == [(seat, "player")]


def test_waiting_requests_are_limited(table, monkeypatch):
    monkeypatch.setattr(returning, "MOST_WAITING", 1)
    first = asking(table, table.player.seat)
    assert first.post(invite_path(table), seat=table.other.seat.ref).status_code == 200
    assert "Too many people" in reason(asking(table, table.player.seat).reply)
