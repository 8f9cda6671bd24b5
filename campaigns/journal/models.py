from django.db import models
from django.utils import timezone

from campaigns.core.audience import EVERYONE
from campaigns.core.models import LONGEST_NAME, Campaign, Thing
from campaigns.core.refs import REF_LENGTH, new_ref


class Revision(models.Model):
    """A page as it was after one save."""

    page = models.ForeignKey(Thing, models.CASCADE, related_name="revisions")
    ref = models.CharField(max_length=REF_LENGTH, default=new_ref)
    at = models.DateTimeField(default=timezone.now)
    author = models.CharField(max_length=REF_LENGTH, blank=True)  # a seat's ref
    audience = models.TextField()  # the page's at the time: sharing a page does not share its past
    name = models.CharField(max_length=LONGEST_NAME)
    status = models.CharField(max_length=20, blank=True)
    data = models.JSONField()
    # Digests of the wording without its secret passages, and with them.
    open_digest = models.CharField(max_length=32)
    whole_digest = models.CharField(max_length=32)

    def __str__(self) -> str:
        return self.name


class Name(models.Model):
    """Something that a link may call a page or character."""

    class Rank(models.IntegerChoices):
        TITLE = 0
        ALIAS = 1
        FORMER = 2

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    thing = models.ForeignKey(Thing, models.CASCADE, related_name="names")
    key = models.CharField(max_length=LONGEST_NAME)
    rank = models.PositiveSmallIntegerField(choices=Rank)
    audience = models.TextField(default=EVERYONE)  # of a former name: those who knew the thing by it

    class Meta:
        indexes = [models.Index(fields=["campaign", "key"], name="names_by_key")]

    def __str__(self) -> str:
        return self.key


class Link(models.Model):
    """A page links to a name, or embeds a picture."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    page = models.ForeignKey(Thing, models.CASCADE, related_name="links")
    key = models.CharField(max_length=LONGEST_NAME)
    secret = models.BooleanField()  # only a secret passage holds it
    author = models.CharField(max_length=REF_LENGTH, blank=True)  # a seat's ref
    # Set when what it led to is renamed, so that it follows, whatever takes the old name.
    target = models.ForeignKey(Thing, models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["campaign", "key"], name="links_by_key")]

    def __str__(self) -> str:
        return self.key


class Shelving(models.Model):
    """A page's place in one of the journal's lists: all pages, a type or a tag."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    page = models.ForeignKey(Thing, models.CASCADE, related_name="+")
    shelf = models.CharField(max_length=LONGEST_NAME)
    place = models.CharField(max_length=LONGEST_NAME)  # sorts by title, and is unique
    audience = models.TextField()  # the page's, so that lists and counts need no join

    class Meta:
        indexes = [models.Index(fields=["campaign", "shelf", "place"], name="shelf_order")]

    def __str__(self) -> str:
        return f"{self.shelf} {self.place}"
