from datetime import UTC, datetime

import pytest
from icalendar import Calendar

from campaigns.sessions.session import session_of
from tests.support.forms import opened

YEAR = datetime.now(UTC).year + 1


def last_sunday(month):
    return next(
        f"{YEAR}-{month:02}-{day}" for day in range(25, 32) if datetime(YEAR, month, day).weekday() == 6
    )


def plan(table, when=f"{YEAR}-07-01T19:30", zone="Europe/London", **fields):
    response = table.narrator.post("schedule_session", when=when, zone=zone, **fields)
    assert response.status_code == 200, response.content
    return table.campaign.things.filter(kind="session").latest("pk")


def entry(table, thing):
    response = table.player.get("session_calendar", thing)
    (event,) = Calendar.from_ical(response.content).walk("VEVENT")
    return event, response


@pytest.mark.parametrize(
    ("when", "hour"),
    [(f"{YEAR}-07-01T19:30", 18), (f"{YEAR}-01-01T19:30", 19), (f"{last_sunday(10)}T01:30", 0)],
)
def test_a_typed_time_is_kept_as_an_instant(table, when, hour):
    assert session_of(plan(table, when)).starts.astimezone(UTC).hour == hour


def test_an_impossible_plan_is_refused_with_its_reason(table):
    for when, zone, reason in [
        (f"{last_sunday(3)}T01:30", "Europe/London", "clocks go forward"),
        ("2001-01-01T19:00", "UTC", "has passed"),
        ("9999-12-31T23:59", "UTC", "next 5 years"),
        ("0001-01-01T00:00", "Asia/Tokyo", "a date and a time"),
        ("soon", "UTC", "a date and a time"),
        (f"{YEAR}-07-01T19:30", "Middle/Earth", "time zone"),
    ]:
        response = table.narrator.post("schedule_session", when=when, zone=zone)
        assert (response.status_code, reason in response.json()["reason"]) == (422, True), when
    assert not table.campaign.things.exists()


def test_members_answer_and_a_new_time_asks_again(table):
    thing = plan(table)
    assert table.narrator.post("schedule_session", when=f"{YEAR}-08-01T19:30", zone="UTC").status_code == 422
    assert table.player.post("cancel_session", thing).status_code == 403
    assert table.player.post("answer_session", thing, answer="perhaps").status_code == 422
    table.player.post("answer_session", thing, answer="maybe")
    maybe = "<dt>Maybe</dt><dd><bdi>Pat</bdi>"
    table.narrator.post(
        "reschedule_session", thing, when=f"{YEAR}-07-01T19:30", zone="Europe/London", place="Pub"
    )
    assert maybe in table.spectator.get("campaign").text
    table.narrator.post("reschedule_session", thing, when=f"{YEAR}-07-02T19:30", zone="Europe/London")
    assert maybe not in table.spectator.get("campaign").text
    assert table.player.log()[-1] == "Session 1 has a new time."


def test_the_calendar_file_keeps_typed_text_as_text_and_follows_a_cancelling(table):
    with table.narrator.writing() as write:
        write.update_campaign(name='Salt"; x=\r\nEND:VEVENT/../é')
    thing = plan(table, title="Bells, books; <b>", place="Pub\r\nATTENDEE:mailto:a@example.org", hours=4)
    event, response = entry(table, thing)
    assert event["summary"].endswith("Session 1: Bells, books; <b>")
    assert (event["location"], "attendee" in event) == ("Pub ATTENDEE:mailto:a@example.org", False)
    assert (event.start, event.end) == tuple(datetime(YEAR, 7, 1, hour, 30, tzinfo=UTC) for hour in (18, 22))
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''salt-x-endvevent%C3%A9-1.ics"
    assert "books; <b>" not in table.player.get("campaign").text

    table.narrator.post("cancel_session", thing)
    cancelled, _response = entry(table, thing)
    assert (cancelled["uid"], cancelled["status"]) == (event["uid"], "CANCELLED")
    assert "no date yet" in table.player.get("campaign").text
    assert plan(table).name == "Session 1"


def test_a_new_campaign_ticks_off_its_three_steps(table):
    def done():
        return table.narrator.get("campaign").text.count("Done</span>")

    assert done() == 1
    assert "no character yet" in table.player.get("campaign").text
    assert "Three steps" not in table.player.get("campaign").text
    table.character()
    assert done() == 2
    assert "Your sheet" in table.player.get("campaign").text
    plan(table)
    assert "Three steps" not in table.narrator.get("campaign").text


def test_a_stale_form_does_not_put_the_time_back(table):
    thing = plan(table)
    form = opened(table.narrator.get("replan_session", thing))
    table.narrator.post("reschedule_session", thing, **form | {"when": f"{YEAR}-07-08T19:30"})
    table.player.post("answer_session", thing, answer="yes")
    table.narrator.post("reschedule_session", thing, **form | {"place": "The Swan"})
    thing.refresh_from_db()
    session = session_of(thing)
    assert (session.starts.day, session.place, len(session.answers)) == (8, "The Swan", 2)


def test_undo_cannot_give_two_planned_sessions(table):
    table.narrator.post("cancel_session", plan(table))
    cancelling = table.last_event.number
    plan(table)
    assert table.narrator.post("undo", cancelling).status_code == 422


def test_undo_cannot_give_two_sessions_under_way(table):
    table.narrator.post("start_session")
    table.narrator.post("end_session", table.campaign.things.get(kind="session"))
    ending = table.last_event.number
    table.narrator.post("start_session")
    assert table.narrator.post("undo", ending).status_code == 422
