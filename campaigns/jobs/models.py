from datetime import timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.accounts.models import Person
from campaigns.core.models import Campaign
from campaigns.core.refs import REF_LENGTH, new_ref

# A job that has told of no progress for this long has lost its process.
SILENCE = timedelta(minutes=3)


class Job(models.Model):
    ref = models.CharField(max_length=REF_LENGTH, unique=True, default=new_ref)
    kind = models.CharField(max_length=20)
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    key = models.CharField(max_length=64, blank=True)  # of the tap that started it
    heard = models.DateTimeField(default=timezone.now)
    doing = models.CharField(max_length=200, blank=True)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    ended = models.BooleanField(default=False)
    refusal = models.TextField(blank=True)
    result = models.JSONField(null=True)  # set only if it succeeded

    def __str__(self) -> str:
        return f"{self.kind} {self.ref}"

    @property
    def running(self) -> bool:
        return not self.ended and self.heard > timezone.now() - SILENCE

    @property
    def failure(self) -> str:
        if self.running or self.result is not None:
            return ""
        return self.refusal or _("The server stopped before this was finished.")
