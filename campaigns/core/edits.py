"""A form may be open for a long time, so only what was edited in it is saved.

Its template includes parts/opened_with.html, which sends back what each field held at first.
"""

from collections.abc import Mapping
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from rules.errors import Refusal


def edits_in(form: QueryDict, typed: Mapping[str, Any], now: Mapping[str, Any]) -> dict[str, Any]:
    """The `typed` values to save. It refuses to overwrite one that someone else has changed meanwhile."""
    edits = {}
    for name, value in typed.items():
        stored = str(now[name]).strip()
        was = form.get(f"_was_{name}", stored).replace("\r\n", "\n").strip()
        if str(value) in (was, stored):
            continue
        if stored != was:
            reason = _("Someone changed this to “{now}” while you were editing. Open it again to go on.")
            raise Refusal(reason.format(now=stored), name)
        edits[name] = value
    return edits
