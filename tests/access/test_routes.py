"""Every route and method, tried by every kind of person, against routes.txt."""

import pytest
from django.test import Client

from campaigns.core.refs import new_ref
from tests.access.routes import GROUPS, IN_CAMPAIGN, ROUTES, VIEWING, member_called
from tests.access.sending import send
from tests.support.drills import THOROUGH

pytestmark = pytest.mark.django_db
REFUSED = (401, 403, 404, 405)


def test_every_route_says_who_may_use_it():
    assert set(IN_CAMPAIGN) ^ {route.name for route in ROUTES} == set(), "see tests/access/routes.txt"


def _faults(home, route, who):
    inside = IN_CAMPAIGN[route.name]
    path = route.path(home.ids, home.player.seat.ref if who == VIEWING else "")
    every = THOROUGH or who == min(route.allowed, default="")
    for method in ("GET", "POST", "PUT", "DELETE") if every else route.methods:
        allowed = (
            who in route.allowed and method in route.methods and not (who == VIEWING and method == "POST")
        )
        if allowed and route.group.endswith("!"):
            continue
        response = send(member_called(home, who), method, path, route.form(home.ids))
        status = response.status_code
        if response.crash:
            yield f"{method} crashed: {response.crash}"
        elif allowed and status in REFUSED and not route.group.endswith("?"):
            yield f"{method} was refused with {status}"
        elif not allowed and status not in REFUSED:
            yield f"{method} was let through with {status}"
        elif inside and who in ("removed", "outsider", "owner") and status != 404:
            yield f"{method} shows with {status} that the campaign exists"
        elif response.changed:
            yield f"{method} changed the database, with {status}"
        elif inside and status == 200 and "private" not in response.get("Cache-Control", ""):
            yield f"{method} may be kept by a shared cache"


@pytest.mark.parametrize("who", sorted(GROUPS["anyone"] | {VIEWING}))
def test_each_person_gets_what_they_may_and_no_read_or_refusal_changes_anything(home, who):
    routes = [route for route in ROUTES if IN_CAMPAIGN[route.name] or who != VIEWING]
    assert not [f"{route}: {fault}" for route in routes for fault in _faults(home, route, who)]


def test_another_campaigns_id_in_an_address_is_like_no_id_at_all(home, abroad):
    faults = []
    for route in ROUTES:
        member, method = (
            member_called(home, min(route.allowed - {VIEWING}, default="") or "stranger"),
            route.methods[-1],
        )
        for arg in {*route.args, *dict(route.fields).values()} & home.ids.keys():
            foreign = abroad.ids[arg]
            if foreign == home.ids[arg] or route.group in ("anyone", "welcome", "owner") or arg == "campaign":
                continue
            answers = []
            for id in (foreign, new_ref()):
                ids = {**home.ids, arg: id}
                response = send(member, method, route.path(ids), route.form(ids))
                refusal = response.said.replace(id, "") if response.status_code >= 400 else ""
                answers.append((response.status_code, refusal, response.crash, "abroad" in response.said))
            if answers[0] != answers[1] or any(answers[0][2:]):
                faults.append((str(route), arg, answers))
    assert not faults


def test_every_post_needs_its_csrf_token(home):
    client = Client(enforce_csrf_checks=True)
    client.cookies = home.narrator.client.cookies
    posts = {route.name: route for route in ROUTES if "POST" in route.methods}.values()
    answers = {
        route.name: client.post(route.path(home.ids), headers={"HX-Request": "true"}) for route in posts
    }
    assert not [name for name, answer in answers.items() if b"out of date, or cookies" not in answer.content]


def test_an_archived_campaign_takes_only_the_writes_that_end_things(home):
    home.post(home.narrator, "archive")
    version = home.campaign.version
    written = {
        route.name
        for route in ROUTES
        if IN_CAMPAIGN[route.name] and "POST" in route.methods and route.name != "delete_campaign"
        if version
        != send(
            home.narrator,
            "POST",
            route.path(home.ids),
            route.form(home.ids),
            then=lambda: home.campaign.version,
        ).then
    }
    assert "reopen" in written
    assert written <= {"reopen", "redact", "hand_over_campaign", "set_role", "remove_seat", "let_back"}
