from dataclasses import dataclass

import pytest
from django.urls import reverse

from campaigns.hosting import phones
from campaigns.hosting.addresses import Address, _unlikeliness
from campaigns.models import Person

ADDRESSES = [Address("192.168.1.5", "wlan0"), Address("10.0.0.7", "eth0"), Address("172.17.0.1", "docker0")]


@dataclass
class Door:
    port: int = 8123
    is_open: bool = False

    def set_open(self, wanted):
        self.is_open = wanted


@pytest.fixture
def owner(table, monkeypatch, settings, tmp_path):
    settings.DATA_FOLDER, settings.ALLOWED_HOSTS = tmp_path, ["testserver", "127.0.0.1"]
    monkeypatch.setattr(phones, "door", Door())
    monkeypatch.setattr(phones, "lan_addresses", lambda: ADDRESSES)
    Person.objects.filter(pk=table.narrator.person.pk).update(is_owner=True)
    return table.narrator


def test_likeliest_address_comes_first():
    assert sorted([*ADDRESSES[1:], ADDRESSES[0]], key=_unlikeliness) == ADDRESSES


def test_owner_lets_phones_in_chooses_an_address_and_shuts_them_out(owner, rf):
    request = rf.get("/", headers={"Host": "127.0.0.1:8123"})
    assert phones.public_base(request) == "http://127.0.0.1:8123"
    assert "Let phones in" in owner.viewer.html("hosting/phones.html")

    owner.client.post(reverse("let_phones_in"))
    assert (phones.public_base(request), phones.remembered_open()) == ("http://192.168.1.5:8123", True)
    owner.client.post(reverse("let_phones_in"), {"address": "10.0.0.7"})
    assert owner.client.post(reverse("let_phones_in"), {"address": "elsewhere.example"}).status_code == 422
    assert phones.public_base(request) == "http://10.0.0.7:8123"
    assert 'value="10.0.0.7" checked' in owner.viewer.html("hosting/phones.html")

    assert owner.client.post(reverse("keep_phones_out"), REMOTE_ADDR="10.0.0.9").status_code == 422
    assert phones.door.is_open
    owner.client.post(reverse("keep_phones_out"))
    assert (phones.door.is_open, phones.remembered_open()) == (False, False)


def test_nobody_else_and_no_get_lets_phones_in(owner, table):
    assert table.outsider.client.post(reverse("let_phones_in")).status_code == 403
    assert owner.client.get(reverse("let_phones_in")).status_code == 405
    assert not phones.door.is_open
    assert "Ask the server’s owner" in table.outsider.viewer.html("hosting/phones.html")


def test_public_address_leaves_nothing_to_choose(owner, settings, rf):
    settings.PUBLIC_URL = "https://games.example"
    assert phones.public_base(rf.get("/")) == "https://games.example"
    assert not owner.viewer.html("hosting/phones.html").strip()
    assert owner.client.post(reverse("let_phones_in")).status_code == 422
