"""Many pages at once, for imports: prepare them outside the lock, stage them in batches, then publish."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from campaigns.core.audience import NARRATORS, NOBODY
from campaigns.core.models import CAST, Thing
from campaigns.core.write import Write
from campaigns.journal.indexing import index_new
from campaigns.journal.limits import check_size
from campaigns.journal.models import Revision, Shelving
from campaigns.journal.operations import fields_for
from campaigns.journal.pages import PAGE, Page, Wording
from campaigns.journal.shelves import SHELVES
from campaigns.search.indexing import index_things
from rules.errors import Refusal


def prepare_page(wording: Wording) -> Thing:
    """An unsaved page, whose ref is already final. With an unclosed mark, all after the first is secret."""
    if not wording.title:
        raise Refusal(_("Give the page a title."), "title")
    check_size(wording.text)
    return Thing(kind=PAGE, audience=NOBODY, **fields_for(wording, Page(), secrets=True))


def stage_pages(write: Write, pages: Sequence[Thing]) -> None:
    """Save prepared pages where nobody can see them."""
    for page in pages:
        page.campaign, page.owner, page.version = write.campaign, write.viewer.seat.ref, write.touch()
    Thing.objects.bulk_create(pages)
    index_new(write, pages)
    index_things(write.campaign, pages)


def publish_pages(write: Write, refs: Collection[str], audience: str = NARRATORS) -> None:
    staged = write.campaign.things.filter(kind=PAGE, audience=NOBODY, ref__in=refs)
    Revision.objects.filter(page__in=staged).update(audience=audience)
    Shelving.objects.filter(page__in=staged).update(audience=audience)
    staged.update(audience=audience, version=write.touch(CAST, PAGE, SHELVES))
