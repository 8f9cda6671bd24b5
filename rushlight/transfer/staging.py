"""A campaign while it is being imported. Nobody has a seat in it, so nobody can see it."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver

from campaigns.core.models import Campaign, next_version
from campaigns.core.write import one_writer
from campaigns.hosting.signals import serving
from campaigns.pictures.files import delete_files
from campaigns.pictures.picture import PICTURE

IMPORTING = "importing"  # a key of its data, which turns false once a sweep has taken it

# Each batch moves the campaign's version on. A newer one may belong to another process, still at work.
ABANDONED_AFTER = timedelta(minutes=5)
BATCH = 200


def published() -> QuerySet[Campaign]:
    return Campaign.objects.exclude(data__has_key=IMPORTING)


def discard(campaign: Campaign) -> None:
    """In short batches, as it was written. The campaign's row goes last, so a sweep can finish the job."""
    for ref in campaign.things.filter(kind=PICTURE).values_list("ref", flat=True):
        delete_files(campaign.ref, ref)
    for rows in (campaign.events, campaign.things):
        while ids := list(rows.values_list("pk", flat=True)[:BATCH]):
            with one_writer(), transaction.atomic():
                rows.model.objects.filter(pk__in=ids).delete()
    with one_writer(), transaction.atomic():
        Campaign.objects.filter(pk=campaign.pk).delete()


@receiver(serving)
def sweep(**_signal: Any) -> None:
    before = next_version() - ABANDONED_AFTER // timedelta(microseconds=1)
    abandoned = Campaign.objects.filter(data__has_key=IMPORTING, version__lt=before)
    for campaign in list(abandoned):
        # The mark stops an import that was only asleep from going on to publish what is left.
        with one_writer():
            claimed = abandoned.filter(pk=campaign.pk).update(data={IMPORTING: False})
        if claimed:
            discard(campaign)
