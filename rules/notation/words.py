"""Typed dice belong to no game, so they bring their own words."""

from typing import TYPE_CHECKING

from rules.translation import gettext_noop

if TYPE_CHECKING:
    from rules.game import Tone

WORDS = {
    "rolled": gettext_noop("Rolled"),
    "success": gettext_noop("Success"),
    "failure": gettext_noop("Failure"),
}
TONES: dict[str, Tone] = {"success": "good", "failure": "bad"}
