"""An account's name and password."""

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from campaigns.accounts.models import Person
from campaigns.accounts.names import checked_name, name_key
from campaigns.accounts.signing import sign_out_elsewhere
from campaigns.core.write import one_writer
from rules.errors import Refusal

LONGEST_PASSWORD = 256


def give_name(person: Person, name: str) -> None:
    person.name = checked_name(name)
    person.username = name_key(person.name)


def give_password(person: Person, password: str) -> None:
    if len(password) > LONGEST_PASSWORD:
        reason = _("A password can have {limit} characters at most.")
        raise Refusal(reason.format(limit=LONGEST_PASSWORD), "password")
    try:
        validate_password(password, person)
    except ValidationError as error:
        raise Refusal(error.messages[0], "password") from None
    person.set_password(password)


def save_account(person: Person, fields: list[str] | None = None) -> None:
    try:
        with one_writer(), transaction.atomic():
            person.save(update_fields=fields)
    except IntegrityError:
        raise Refusal(_("Someone here already signs in with that name. Choose another."), "name") from None


def change_password(person: Person, password: str, keeping: str = "") -> None:
    """It signs out every device but the one to keep."""
    give_password(person, password)
    with one_writer(), transaction.atomic():
        person.save(update_fields=["password"])
        sign_out_elsewhere(person, keeping)
