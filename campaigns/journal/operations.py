"""Writing, sharing and binning pages. Edits go in a page's history; the log has only what is news."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from campaigns.core.audience import NARRATORS, audience_of, covers
from campaigns.core.models import Thing
from campaigns.core.text import digest_of
from campaigns.core.viewer import Viewer
from campaigns.core.write import Write, who
from campaigns.journal import passages
from campaigns.journal.history import wording_at
from campaigns.journal.limits import check_wording
from campaigns.journal.pages import (
    PAGE,
    QUEST,
    Page,
    Wording,
    is_private,
    manages,
    page_of,
    wording_for,
    wording_of,
)
from rules.errors import Refusal
from rules.records import announce


class Conflict(Refusal):
    """Someone else has changed the same part of the page."""


def fields_for(wording: Wording, old: Page, *, secrets: bool) -> dict[str, Any]:
    """A thing's fields. Without `secrets`, the old page's passages stay as they are."""
    if secrets:
        text, hidden = passages.reworded(wording.text, old.passages)
    else:
        text = passages.unmarked(wording.text)
        hidden = passages.carried(old.passages, old.text, text)
    page = old.but(type=wording.type, tags=wording.tags, aliases=wording.aliases, text=text, passages=hidden)
    return {
        "name": wording.title,
        "status": wording.status if page.type == QUEST else "",
        "data": page.stored(),
    }


def _tell(write: Write, thing: Thing, key: str, audience: str | None = None) -> None:
    if not is_private(thing.audience):
        write.log(key, announce(key, who=who(thing)), audience=audience or thing.audience)


def create_page(
    write: Write, wording: Wording, audience: str = NARRATORS, *, locked: bool = False, logged: bool = True
) -> Thing:
    viewer = write.viewer
    check_wording(wording, secrets=viewer.narrates)
    if not viewer.sees(audience):
        audience = audience_of(*audience.split(), viewer.seat.ref)
    logged = logged and audience != NARRATORS and not is_private(audience)
    fields = fields_for(wording, Page(locked=locked), secrets=viewer.narrates)
    thing = write.create(PAGE, audience=audience, owner=viewer.seat.ref, undoable=logged, **fields)
    if logged:
        _tell(write, thing, "page.added")
    return thing


def _merged(base: Wording, mine: Wording, theirs: Wording) -> Wording | None:
    fields: dict[str, Any] = {}
    for name in Wording.model_fields:
        was, my, their = (getattr(side, name) for side in (base, mine, theirs))
        if my in (was, their) or their == was:
            fields[name] = their if my == was else my
        elif name == "text" and (text := passages.merged_sources(was, my, their)) is not None:
            fields[name] = text
        elif name in ("tags", "aliases"):
            fields[name] = [
                each for each in (*their, *my) if each not in was or (each in my and each in their)
            ]
        else:
            return None
    return Wording.checked(fields)


def save_page(write: Write, thing: Thing, wording: Wording, based_on: str | None = None) -> None:
    """`based_on` is the digest of the wording that was edited. Saves since then are merged in."""
    viewer = write.viewer
    check_wording(wording, secrets=viewer.narrates)
    theirs = wording_for(viewer, thing)
    if based_on not in (None, theirs.digest) and wording.digest != theirs.digest:
        base = wording_at(viewer, thing, based_on or "")
        both = _merged(base, wording, theirs) if base else None
        if not both:
            raise Conflict(_("Someone saved this page while you were writing."))
        check_wording(wording := both, secrets=viewer.narrates)
    status = thing.status
    write.update(thing, undoable=False, **fields_for(wording, page_of(thing), secrets=viewer.narrates))
    if status and thing.status not in ("", status):
        _tell(write, thing, f"quest.{thing.status}")


def set_status(write: Write, thing: Thing, status: str) -> None:
    if not thing.status:
        raise Refusal(_("Only a quest has a status."))
    if status != thing.status:
        status = Wording.checked({"title": thing.name, "status": status}).status
        write.update(thing, undoable=not is_private(thing.audience), status=status)
        _tell(write, thing, f"quest.{status}")


def require_manager(viewer: Viewer, thing: Thing) -> None:
    if not manages(viewer, thing):
        narrator = _(viewer.campaign.game.narrator_title)
        raise PermissionDenied(_("Only its author or the {narrator} can do that.").format(narrator=narrator))


def share_page(write: Write, thing: Thing, audience: str, *, locked: bool | None = None) -> None:
    viewer, page, was = write.viewer, page_of(thing), thing.audience
    require_manager(viewer, thing)
    if is_private(audience) and thing.owner != viewer.seat.ref:
        raise Refusal(_("Only its author can keep a page to themselves."), "audience")
    if is_private(audience) and not is_private(was) and page.passages and not viewer.narrates:
        # The narrators keep their passages, and the player is not told that there were any.
        kept = fields_for(wording_of(thing, secrets=True), Page(), secrets=True)
        write.create(PAGE, audience=NARRATORS, undoable=False, **kept)
        page = page.but(passages=())
    write.update(
        thing, undoable=False, data=page.but(locked=page.locked if locked is None else locked).stored()
    )
    if audience == was:
        return
    write.update(thing, undoable=not is_private(was) and not is_private(audience), audience=audience)
    if is_private(was) or not covers(was, audience):
        _tell(write, thing, "page.shared")
    else:
        _tell(write, thing, "page.hidden")


def reveal_passage(write: Write, thing: Thing, id: str, digest: str | None = None) -> None:
    """`digest` is of the words that the narrator agreed to reveal."""
    page = page_of(thing)
    if not any(each.id == id and digest in (None, digest_of(each.text)) for each in page.passages):
        raise Refusal(_("That passage has changed, or is already revealed. Close this and look again."))
    text, rest = passages.revealed(page.text, page.passages, id)
    write.update(
        thing, undoable=not is_private(thing.audience), data=page.but(text=text, passages=rest).stored()
    )
    _tell(write, thing, "page.revealed")


def bin_page(write: Write, thing: Thing) -> None:
    require_manager(write.viewer, thing)
    write.update(thing, undoable=not is_private(thing.audience), binned=True)
    _tell(write, thing, "page.binned")
