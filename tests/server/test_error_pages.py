"""Each error page says what happened and what to try."""

from django.test import Client

from tests.support.visitors import invite_path


def told(response):
    return response.status_code, response.content.decode()


def test_a_missing_page_leads_back_to_the_start(client, db):
    status, page = told(client.get("/no-such-page/"))
    assert (status, "all of it was copied" in page, "Back to the start" in page) == (404, True, True)


def test_a_page_for_narrators_says_whom_to_ask(table):
    status, page = told(table.player.get("settings"))
    assert (status, "ask whoever runs your game" in page) == (403, True)


def test_a_dead_invite_link_says_to_ask_for_a_new_one(table, client):
    old = invite_path(table)
    table.narrator.post("replace_invite", role="player")
    status, page = told(client.get(old))
    assert (status, "for a new one" in page) == (404, True)


def test_a_crash_says_that_saved_work_is_safe_and_hides_its_cause(db, monkeypatch):
    def crash(*args, **kwargs):
        raise RuntimeError("private detail")

    monkeypatch.setattr("django.core.handlers.base.BaseHandler.make_view_atomic", lambda self, view: crash)
    status, page = told(Client(raise_request_exception=False).get("/legal/"))
    assert (status, "is safe" in page, "private detail" in page) == (500, True, False)


def test_a_wrong_host_name_says_how_to_allow_it(client, db):
    status, page = told(client.get("/", headers={"Host": "elsewhere.test"}))
    assert (status, "RUSHLIGHT_HOSTS" in page, "Back to the start" in page) == (400, True, False)
