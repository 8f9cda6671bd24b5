from django.db import models
from django.utils import timezone

from campaigns.accounts.models import Person
from campaigns.core.models import LONGEST_NAME
from campaigns.core.refs import REF_LENGTH, new_ref


class Creature(models.Model):
    """An NPC that belongs to a person, outside any campaign: a draft, until it is kept in their bestiary."""

    owner = models.ForeignKey(Person, models.CASCADE, related_name="creatures", db_index=False)
    ref = models.CharField(max_length=REF_LENGTH, unique=True, default=new_ref)
    system = models.CharField(max_length=40)
    kept = models.BooleanField(default=False)
    batch = models.CharField(max_length=64)  # the key of the tap that made it, and any others with it
    touched = models.DateTimeField(default=timezone.now)  # the oldest drafts are cleared away
    version = models.PositiveIntegerField(default=0)
    data = models.JSONField(default=dict)  # a `Design`
    before = models.JSONField(default=dict)  # `data` as it was before the last change

    # Copied from `data`, for sorting and searching.
    name = models.CharField(max_length=LONGEST_NAME)
    rung = models.CharField(max_length=40)
    tags = models.TextField(blank=True)  # ",undead,chapter two,"
    words = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["owner", "system", "kept"], name="creatures_of")]

    def __str__(self) -> str:
        return self.name
