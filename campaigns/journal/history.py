"""Every version of a page, as far as a viewer may know it."""

from itertools import groupby
from operator import attrgetter

from django.db.models import QuerySet

from campaigns.core.audience import NARRATORS, admitting
from campaigns.core.models import Thing
from campaigns.core.viewer import Viewer
from campaigns.journal.models import Revision
from campaigns.journal.pages import Page, Wording, is_private, page_of, wording_for, wording_of


def revision_for(thing: Thing, author: str) -> Revision:
    return Revision(
        page=thing,
        author=author,
        audience=thing.audience,
        name=thing.name,
        status=thing.status,
        data=thing.data,
        open_digest=wording_of(thing, secrets=False).digest,
        whole_digest=wording_of(thing, secrets=True).digest,
    )


def _digest_field(viewer: Viewer) -> str:
    return "whole_digest" if viewer.narrates else "open_digest"


def revisions(viewer: Viewer, thing: Thing) -> QuerySet[Revision]:
    return thing.revisions.filter(admitting(viewer.keys))


def versions(viewer: Viewer, thing: Thing) -> list[Revision]:
    """Newest first. A save that changed nothing this viewer can see is left out."""
    saves = revisions(viewer, thing).defer("data").order_by("pk")
    return [next(alike) for _digest, alike in groupby(saves, attrgetter(_digest_field(viewer)))][::-1]


def wording_at(viewer: Viewer, thing: Thing, digest: str) -> Wording | None:
    """What an editor was opened on. Only someone who has read a wording knows its digest."""
    revision = thing.revisions.filter(**{_digest_field(viewer): digest}).last()
    return wording_for(viewer, revision) if revision else None


def withdraw_secrets(thing: Thing, before: Page) -> None:
    """When open text is made secret, the versions that had it in the open are kept for narrators only."""
    page = page_of(thing)
    known = {passage.text for passage in before.passages}
    lines = {
        line.strip() for each in page.passages if each.text not in known for line in each.text.split("\n")
    }
    hidden = [line for line in lines if line and before.text.count(line) > page.text.count(line)]
    if not hidden:
        return
    exposed = [
        id
        for id, audience, data in thing.revisions.values_list("pk", "audience", "data").iterator(20)
        if not is_private(audience) and any(line in data["text"] for line in hidden)
    ]
    thing.revisions.filter(pk__in=exposed).update(audience=NARRATORS)
