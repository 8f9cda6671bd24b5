from django.db import models

from campaigns.core.audience import EVERYONE
from campaigns.core.models import Event, Thing


class SearchRow(models.Model):
    """The words of a message, or of one part of a thing. It can always be made again from its source."""

    thing = models.ForeignKey(Thing, models.CASCADE, null=True, related_name="+")
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="+")
    audience = models.TextField(default=EVERYONE)  # narrows the audience of the thing or event
    group = models.CharField(max_length=20)
    title = models.TextField(blank=True)
    text = models.TextField(blank=True)  # empty for a message, which is read from the log
    words = models.TextField()

    def __str__(self) -> str:
        return self.title
