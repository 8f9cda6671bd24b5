import io

from django.conf import settings
from django.urls import reverse

from campaigns.accounts.credentials import give_name, give_password
from campaigns.models import Person
from rushlight.cli import main


def test_owner_link_is_given_until_there_is_an_owner(db, client, capsys):
    assert main(["owner-link", "--port", "8123"]) == 0
    assert (
        client.get(capsys.readouterr().out.strip().removeprefix("http://127.0.0.1:8123")).status_code == 200
    )
    Person.objects.create(name="Nia", username="nia", is_owner=True)
    assert main(["owner-link"]) == 1
    assert "has an owner already" in capsys.readouterr().err


def test_reset_password_signs_out_and_lifts_a_lockout(db, client, monkeypatch, capsys):
    def sign_in(password):
        return client.post(reverse("sign_in"), {"name": "Nia Ward", "password": password}).status_code

    def reset(name, password):
        monkeypatch.setattr("sys.stdin", io.StringIO(f"{password}\n"))
        return main(["reset-password", name])

    person = Person()
    give_name(person, "Nia Ward")
    give_password(person, "the old lantern")
    person.save()
    assert sign_in("the old lantern") == 302
    assert (reset("Nobody", "a fine new lantern"), reset("Nia Ward", "")) == (1, 1)
    assert "too short" in capsys.readouterr().err
    assert person.devices.exists()
    client.cookies.clear()
    assert [sign_in("a guess") for _ in range(settings.AXES_FAILURE_LIMIT)][-1] == 429

    assert reset("NIA ward", "a fine new lantern") == 0
    assert not person.devices.exists()
    assert sign_in("a fine new lantern") == 302
