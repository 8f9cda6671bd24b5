"""JSON as exports write it, and as imports read it from anyone."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic_core import from_json

from rules.errors import Refusal
from rushlight.transfer.format import VERSION

HOLDS = {
    "rushlight-campaign": gettext_noop("a campaign"),
    "rushlight-character": gettext_noop("a character"),
    "rushlight-library": gettext_noop("a bestiary or tables"),
    "rushlight-backup": gettext_noop("a backup of a whole server"),
}
_NUL = re.compile(r"(?<!\\)(?:\\\\)*\\u0000")


def _moment(value: datetime) -> str:
    return value.astimezone(UTC).isoformat()


def dumped(value: Any, indent: int | None = None) -> bytes:
    """Keys are sorted, so that both databases give the same bytes."""
    text = json.dumps(value, ensure_ascii=False, sort_keys=True, indent=indent, default=_moment)
    return f"{text}\n".encode()


def parsed(raw: bytes) -> Any:
    try:
        text = raw.decode(json.detect_encoding(raw))
        value = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise Refusal(_("It is not JSON, or it is cut short ({cause}).").format(cause=error)) from None
    if "\\u0000" in text and _NUL.search(text):
        raise Refusal(_("That text holds a NUL character, which cannot be stored."))
    return value


def document(raw: bytes, format: str) -> dict[str, Any]:
    """A file that names its format and version, if this version can read it."""
    value = parsed(raw)
    found = str(value.get("format")) if isinstance(value, dict) else ""
    if found not in HOLDS:
        raise Refusal(_("That file was not exported by Rushlight."))
    if found != format:
        reason = _("That file holds {found}, not {wanted}.")
        raise Refusal(reason.format(found=_(HOLDS[found]), wanted=_(HOLDS[format])))
    version = value.get("version")
    if type(version) is not int or version < 1:
        raise Refusal(_("That file does not give its format’s version as a whole number."))
    if version > VERSION:
        reason = _(
            "That file is in format {found}, and this Rushlight reads up to {known}. Upgrade it first."
        )
        raise Refusal(reason.format(found=version, known=VERSION))
    return dict(value)


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Say where in a file a refusal arose."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {str(refusal)[:300]}") from None
