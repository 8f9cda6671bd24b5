"""Keeps revisions, names, links and lists in step with things."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.dispatch import receiver

from campaigns.core.kinds import thing_saved
from campaigns.core.models import Thing
from campaigns.core.write import Write
from campaigns.journal import history, links
from campaigns.journal.models import Link, Name, Revision, Shelving
from campaigns.journal.pages import PAGE, Page
from campaigns.journal.shelves import SHELVES, shelvings_for


def index_new(write: Write, things: Sequence[Thing], *, revisions: bool = True) -> None:
    """For things of any kind that have no rows here yet."""
    author = write.viewer.seat.ref
    pages = [thing for thing in things if thing.kind == PAGE]
    Name.objects.bulk_create(
        name for thing in things if thing.kind in links.LINKABLE for name in links.names_for(thing)
    )
    Link.objects.bulk_create(link for page in pages for link in links.links_for(page, page.owner or author))
    Shelving.objects.bulk_create(row for page in pages for row in shelvings_for(page))
    if revisions:
        Revision.objects.bulk_create(history.revision_for(page, author) for page in pages)
    if pages:
        write.touch(SHELVES)


@receiver(thing_saved)
def _follow(write: Write, thing: Thing, changed: frozenset[str], before: Mapping[str, Any], **_: Any) -> None:
    if thing.kind not in links.LINKABLE:
        return
    if not before:
        index_new(write, [thing])
        return
    was = before.get("data", thing.data)
    if "name" in changed or was.get("aliases") != thing.data.get("aliases"):
        links.rename(write.viewer, thing, before.get("audience", thing.audience))
    if thing.kind != PAGE:
        return
    if "data" in changed:
        links.relink(write.viewer, thing)
        history.withdraw_secrets(thing, Page.checked(was))
    if changed - {"binned", "owner"}:
        history.revision_for(thing, write.viewer.seat.ref).save()
    if changed & {"name", "audience", "binned"} or any(
        was[key] != thing.data[key] for key in ("type", "tags")
    ):
        Shelving.objects.filter(page=thing).delete()
        Shelving.objects.bulk_create(shelvings_for(thing))
        write.touch(SHELVES)
