"""The names that people type for themselves."""

import unicodedata

from django.utils.translation import gettext as _

from rules.errors import Refusal

LONGEST_NAME = 60
LONGEST_KEY = 150
_UNSEEN = ("Cc", "Cf")  # control and formatting characters


def name_key(name: str) -> str:
    """The same for names that differ only in case, spacing or characters that do not show."""
    folded = unicodedata.normalize("NFKC", " ".join(name[: 2 * LONGEST_KEY].split())).casefold()
    return "".join(each for each in folded if unicodedata.category(each) not in _UNSEEN).strip()[:LONGEST_KEY]


def checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not name_key(name):
        raise Refusal(_("Type a name."), "name")
    if len(name) > LONGEST_NAME:
        raise Refusal(_("A name can have {limit} characters at most.").format(limit=LONGEST_NAME), "name")
    return name
