import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.conf import settings
from django.utils import timezone

from campaigns.accounts import credentials
from campaigns.accounts.owner import owner_path
from campaigns.models import Campaign, Device, Person, Ticket
from tests.support.visitors import PASSWORD, Visitor, account, invite_path, private_note, reason

pytestmark = pytest.mark.django_db


def signed_in(name, **fields):
    account(name, **fields)
    visitor = Visitor()
    visitor.sign_in(name)
    return visitor


def link_in(response):
    return re.search(r'value="http://testserver(/[^"]+)"', response.text)[1]


def test_the_owner_link_works_once_and_only_on_a_post():
    ola, path = Visitor(), owner_path()
    assert path not in ola.get("/").text + ola.get("/sign-in/").text
    assert ola.post(f"/owner/{'0' * 32}/", name="Eve", password=PASSWORD).status_code == 404
    assert ola.get(path).status_code == 200
    assert not Person.objects.exists()
    assert ola.post(path, name="Ola", password=PASSWORD)["HX-Redirect"] == "/start/"
    assert ola.person.is_owner
    assert Visitor().post(path, name="Eve", password=PASSWORD).status_code == 404


@pytest.mark.parametrize(
    "password", ["", "short", "password123", "4815162342108", "Olamide Okafor", "x" * 300]
)
def test_a_weak_password_is_refused(password):
    assert (
        Visitor().post(owner_path(), name="Olamide Okafor", password=password).json()["field"] == "password"
    )
    assert owner_path()


def test_names_are_compared_without_regard_to_case(settings):
    settings.OPEN_SIGN_UP = True
    account("Zoë Strauß")
    assert Visitor().sign_in(" ZOË  STRAUSS").status_code == 200
    assert "already signs in" in reason(Visitor().post("/sign-up/", name="zoë strauss", password=PASSWORD))


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/legal/", "/legal/"), ("//example.test/", "/"), ("https://example.test/", "/"), ("/a\r\nb", "/")],
)
def test_signing_in_leads_only_to_this_site(wanted, reached):
    account("Ola")
    assert Visitor().sign_in("Ola", next=wanted)["HX-Redirect"] == reached


def test_a_guest_cannot_be_signed_in_as(table):
    assert {Visitor().sign_in(name, "").status_code for name in ("Pat", "")} == {422}


def test_guessing_locks_one_name_at_one_address_for_a_while(table):
    account("Ola"), account("Ben")
    for _ in range(settings.AXES_FAILURE_LIMIT):
        Visitor().sign_in("OLA", "a guess", next=invite_path(table))
    Visitor().post(invite_path(table), name="Ada", username="ola")
    assert "Wait 10 minutes" in reason(Visitor().sign_in("Ola"))
    assert not any(word in AccessAttempt.objects.get().post_data for word in ("a guess", "/join/"))
    assert Visitor().sign_in("Ben").status_code == 200
    assert Visitor(address="192.168.1.21").sign_in("Ola").status_code == 200
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=11))
    assert Visitor().sign_in("Ola").status_code == 200


def test_changing_the_password_signs_out_the_other_devices():
    laptop, phone = signed_in("Ola"), Visitor()
    phone.sign_in("Ola")
    spare = link_in(phone.post("/account/device-link/"))
    new = {"password": "a new lamp oil"}
    assert laptop.post("/account/password/", current="a guess", **new).json()["field"] == "current"
    laptop.post("/account/password/", current=PASSWORD, **new)
    assert (bool(laptop.person), bool(phone.person)) == (True, False)
    assert phone.post(spare).status_code == 404
    assert phone.sign_in("Ola").status_code == 422
    assert phone.sign_in("Ola", **new).status_code == 200


def test_renaming_changes_the_name_to_sign_in_with():
    ola = signed_in("Ola")
    account("Ben")
    assert ola.post("/account/name/", name="BEN").status_code == 422
    ola.post("/account/name/", name="Olamide")
    assert Visitor().sign_in("olamide").status_code == 200


def test_signing_out_is_a_post_and_ends_only_this_device():
    laptop, phone = signed_in("Ola"), Visitor()
    phone.sign_in("Ola")
    assert laptop.get("/sign-out/").status_code == 405
    assert laptop.post("/sign-out/")["Clear-Site-Data"] == '"storage"'
    assert (bool(laptop.person), bool(phone.person)) == (False, True)


def test_sign_up_needs_the_owners_invitation_which_works_once():
    assert Visitor().post("/sign-up/", name="Eve", password=PASSWORD).status_code == 403
    ola, ben = signed_in("Ola", is_owner=True), Visitor()
    path = link_in(ola.post("/server/invitations/new/"))
    assert ben.post(path, name="Ola", password=PASSWORD).status_code == 422
    assert ben.post(path, name="Ben", password=PASSWORD)["HX-Redirect"] == "/start/"
    assert Visitor().post(path, name="Eve", password=PASSWORD).status_code == 404
    assert ben.post("/server/invitations/new/").status_code == 403
    assert "Ben" in ola.get("/server/people/").text
    ola.post(f"/server/people/{ben.person.ref}/invited/")
    assert ben.get("/start/").status_code == 403


def test_an_invitation_can_be_withdrawn_and_does_not_sign_anyone_in_as_the_owner():
    ola = signed_in("Ola", is_owner=True)
    path = link_in(ola.post("/server/invitations/new/"))
    assert Visitor().post(path.replace("sign-up", "device")).status_code == 404
    ola.post("/server/invitations/cancel/")
    assert Visitor().get(path).status_code == 404


def test_a_guest_becomes_an_account_with_nothing_lost(table, settings):
    wren, note = table.character(), private_note(table.player, "Plans")
    phone, tablet, start = Visitor(table.player.client), Visitor(), {"name": "Mine", "system": "add"}
    tablet.post(link_in(phone.post("/account/device-link/")))
    assert phone.post("/start/", **start).status_code == 403
    assert "· guest" in table.narrator.get("people").text
    phone.post("/sign-up/", name="Pat", password=PASSWORD)
    assert "· guest" not in table.narrator.get("people").text
    assert "The Salt Road" in tablet.get("/").text
    laptop = Visitor()
    laptop.sign_in("Pat")
    assert laptop.person == table.player.person
    assert set(table.player.viewer.things()) == {wren, note}
    assert laptop.post("/start/", **start).status_code == 403
    settings.OPEN_SIGN_UP = True
    assert laptop.post("/start/", **start).status_code == 200


def test_starting_a_campaign_makes_its_narrator():
    ola = signed_in("Ola", invited=True)
    for bad in ({"name": " ", "system": "add"}, {"name": "Ash", "system": "chess"}):
        assert ola.post("/start/", **bad).status_code == 422
    landing = ola.post("/start/", name="Ash", system="add")["HX-Redirect"]
    assert ola.post("/start/", name="Ash", system="add")["HX-Redirect"] == landing
    campaign = Campaign.objects.get()
    assert (campaign.system, campaign.seats.get().role, landing) == ("add", "narrator", f"/c/{campaign.ref}/")


def test_a_device_link_works_once_on_a_post_and_runs_out(table):
    phone, tablet = Visitor(table.player.client), Visitor()
    path, late = (link_in(phone.post("/account/device-link/")) for _ in range(2))
    assert "Carry on as Pat" in tablet.get(path).text
    assert tablet.person is None
    assert tablet.post(path)["HX-Redirect"] == table.player.url("arrive")
    assert tablet.can_open(table)
    assert Visitor().post(path).status_code == 404
    Ticket.objects.update(expires=timezone.now())
    assert Visitor().post(late).status_code == 404
    phone.post("/account/sign-out-others/")
    assert (phone.can_open(table), tablet.can_open(table)) == (True, False)


def test_use_renews_the_year_without_a_write_each_time(table, django_assert_num_queries):
    device = Device.objects.filter(pk=table.player.device)
    device.update(expire_date=timezone.now() + timedelta(days=3))
    cookie = table.player.get("table").cookies[settings.SESSION_COOKIE_NAME]
    assert cookie["max-age"] > 365 * 24 * 60 * 60
    assert device.get().expire_date > timezone.now() + timedelta(days=365)
    assert device.get().person == table.player.person
    with django_assert_num_queries(1):
        assert settings.SESSION_COOKIE_NAME not in table.player.get("table").cookies


def test_the_landing_page_names_the_games_and_carries_the_notices():
    page = Visitor().get("/").text
    assert all(words in page for words in ("Trilemma", "Try a roll", "Third Party License"))


def test_a_new_name_does_not_bring_back_an_invitation_withdrawn_meanwhile(table, monkeypatch):
    def withdraw_first(person, name, give_name=credentials.give_name):
        Person.objects.update(invited=False)
        give_name(person, name)

    monkeypatch.setattr(credentials, "give_name", withdraw_first)
    table.narrator.client.post("/account/name/", {"name": "Nina"})
    assert not Person.objects.get(name="Nina").invited
