"""An import's rows are hidden from everyone until all of them are published together."""

from collections.abc import Collection, Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver

from campaigns.core.audience import NARRATORS, NOBODY
from campaigns.core.models import CAST, Campaign, Thing
from campaigns.core.refs import new_ref
from campaigns.core.viewer import Viewer
from campaigns.core.write import Write, one_writer, writing
from campaigns.hosting.signals import serving
from campaigns.jobs.running import running_jobs
from campaigns.journal.bulk import publish_pages
from campaigns.journal.pages import PAGE
from campaigns.pictures import files
from campaigns.pictures.decoding import Decoded
from campaigns.pictures.picture import PICTURE, data_for

BATCH = 25


def _staged() -> QuerySet[Thing]:
    return Thing.objects.filter(kind__in=(PAGE, PICTURE), audience=NOBODY)


def stage_picture(viewer: Viewer, decoded: Decoded, name: str) -> str:
    ref = new_ref()
    with files.stored(viewer.campaign, ref, decoded.files), writing(viewer) as write:
        fields = {"name": name, "owner": viewer.seat.ref, "data": data_for(decoded), "version": write.touch()}
        write.campaign.things.create(kind=PICTURE, ref=ref, audience=NOBODY, **fields)
    return ref


def publish(write: Write, pages: Collection[str], pictures: Collection[str]) -> None:
    publish_pages(write, pages, NARRATORS)
    staged = _staged().filter(campaign=write.campaign, ref__in=pictures)
    staged.update(audience=NARRATORS, version=write.touch(CAST, PICTURE))


def discard(campaign: Campaign, refs: Sequence[str]) -> None:
    """Delete those that are still staged."""
    for start in range(0, len(refs), BATCH):
        with one_writer(), transaction.atomic():
            batch = _staged().filter(campaign=campaign, ref__in=refs[start : start + BATCH])
            pictures = list(batch.filter(kind=PICTURE).values_list("ref", flat=True))
            batch.delete()
        for ref in pictures:
            files.delete_files(campaign.ref, ref)


def sweep(campaign: Campaign, own_job: str = "") -> None:
    """The rows are listed first: if no job is running after that, nothing can still publish them."""
    refs = list(_staged().filter(campaign=campaign).values_list("ref", flat=True))
    if not running_jobs().filter(campaign=campaign).exclude(ref=own_job).exists():
        discard(campaign, refs)


@receiver(serving)
def _sweep_all(**_signal: Any) -> None:
    for campaign in Campaign.objects.filter(pk__in=_staged().values("campaign_id")):
        sweep(campaign)
