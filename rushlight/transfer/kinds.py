"""What of a page or a session a viewer may export, and the further checks on an imported page."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from campaigns.core.kinds import THING_KINDS, register_thing
from campaigns.core.models import Campaign, Thing
from campaigns.core.viewer import Viewer
from campaigns.journal.pages import PAGE, Page, check_stored, page_of, printable
from campaigns.sessions.session import SESSION
from rules.errors import Refusal

# Far above what the editor allows, since a player's words and a narrator's passages add up.
LONGEST_PAGE = 500_000


def _check_page(campaign: Campaign, thing: Thing) -> Page:
    check_stored(thing)
    page = page_of(thing)
    text = "".join([page.text, *(passage.text for passage in page.passages)])
    if len(text) > LONGEST_PAGE or printable(text) != text:
        raise Refusal(_("The page “{name}” is damaged.").format(name=thing.name))
    return page


def _page_seen(viewer: Viewer, thing: Thing) -> dict[str, Any]:
    return {**thing.data, **({} if viewer.narrates else {"passages": []})}


def _session_seen(viewer: Viewer, thing: Thing) -> dict[str, Any]:
    """Players know nothing of the recap until it is published."""
    if viewer.narrates:
        return dict(thing.data)
    published = viewer.things(PAGE).filter(ref=thing.data["recap"]).exists()
    return {**thing.data, "recap": thing.data["recap"] if published else "", "drafted": "", "named": []}


register_thing(replace(THING_KINDS[PAGE], check=_check_page, seen=_page_seen))
register_thing(replace(THING_KINDS[SESSION], seen=_session_seen))
