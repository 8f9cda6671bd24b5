import time
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from campaigns.accounts.models import Person
from campaigns.core.audience import EVERYONE, NARRATORS
from campaigns.core.refs import REF_LENGTH, new_ref
from rules.game import Game
from rules.registry import game_of

# The topic that every cached fragment watches: names, audiences, owners, seats and settings.
CAST = "cast"
# The part of it that is no one thing's: seats and settings.
SETUP = "setup"
LONGEST_NAME = 200


class Role(models.TextChoices):
    """In rising order of rights."""

    SPECTATOR = "spectator", gettext_lazy("Spectator")
    PLAYER = "player", gettext_lazy("Player")
    NARRATOR = "narrator", gettext_lazy("Narrator")


def next_version(after: int = 0) -> int:
    """Versions are microseconds, so that none is reused after a rollback or a restored backup."""
    return max(after + 1, time.time_ns() // 1000)


class Campaign(models.Model):
    ref = models.CharField(max_length=REF_LENGTH, unique=True, default=new_ref)
    name = models.CharField(max_length=LONGEST_NAME)
    system = models.CharField(max_length=40)
    archived = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    # "options" (house rules), "world" (what the game tracks) and each feature's own settings.
    data = models.JSONField(default=dict)

    last_event = models.PositiveIntegerField(default=0)
    version = models.BigIntegerField(default=next_version)
    previous_version = models.BigIntegerField(default=0)  # before the latest write
    stamps = models.JSONField(default=dict)  # the version at which each topic last changed

    def __str__(self) -> str:
        return self.name

    @property
    def game(self) -> Game[Any]:
        return game_of(self.system)

    @property
    def shows_odds(self) -> bool:
        return not self.data.get("hide_odds")

    def stamp(self, *topics: str, cast: bool = True) -> int:
        """The version at which any of these topics, or the cast, last changed. Without `cast`, the setup."""
        return int(max(self.stamps.get(topic, 0) for topic in (CAST if cast else SETUP, *topics)))


class Seat(models.Model):
    """Someone's place in a campaign. It outlives them, so that the log and characters keep pointing at it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    person = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="seats")
    ref = models.CharField(max_length=REF_LENGTH, default=new_ref)
    name = models.CharField(max_length=60)
    role = models.CharField(max_length=10, choices=Role)
    left = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)  # it was left at a narrator's wish

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "ref"], name="seat_ref"),
            models.UniqueConstraint(fields=["campaign", "person"], name="one_seat_each"),
        ]

    def __str__(self) -> str:
        return self.name


class Thing(models.Model):
    """A character, page, clock or anything else in a campaign. Change one only through a `Write`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="things", db_index=False)
    ref = models.CharField(max_length=REF_LENGTH, default=new_ref)
    kind = models.CharField(max_length=20)
    name = models.CharField(max_length=LONGEST_NAME)
    status = models.CharField(max_length=20, blank=True)  # each kind gives it a meaning
    audience = models.TextField(default=EVERYONE)
    owner = models.CharField(max_length=REF_LENGTH, blank=True)  # a seat's ref
    binned = models.BooleanField(default=False)
    version = models.BigIntegerField(default=0)
    data = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "ref"], name="thing_ref")]
        indexes = [
            models.Index(fields=["campaign", "kind", "status"], name="things_by_kind"),
            models.Index(fields=["campaign", "kind", "id"], name="things_in_order"),
        ]

    def __str__(self) -> str:
        return self.name


class Event(models.Model):
    """An entry in the log. Its records are `rules.records.Record`s, as JSON."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveIntegerField()
    version = models.BigIntegerField()  # moves on when it is undone or redacted
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=60)
    actor = models.CharField(max_length=REF_LENGTH, blank=True)  # a seat's ref
    audience = models.TextField()
    rolled = models.BooleanField(default=False)
    real_dice = models.BooleanField(default=False)
    undoable = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    key = models.CharField(max_length=64, blank=True)  # of the tap that caused it
    landing = models.TextField(blank=True)  # where that tap led, so that a retry leads there too
    record = models.JSONField(default=dict)
    narrators_record = models.JSONField(default=dict)  # empty unless narrators see more
    extra = models.JSONField(default=dict)  # for the kind's own template; all of the audience may see it
    changes = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="event_number"),
            models.UniqueConstraint(
                fields=["campaign", "actor", "key"], condition=~models.Q(key=""), name="tap_once"
            ),
        ]
        indexes = [
            models.Index(fields=["campaign", "version"], name="events_since"),
            models.Index(
                fields=["campaign", "number"],
                condition=~models.Q(audience=NARRATORS),
                name="events_for_players",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.number} {self.kind}"


class Mention(models.Model):
    """An event names a thing. Filters the log by character."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="mentions")
    thing = models.ForeignKey(Thing, models.CASCADE, related_name="mentions", db_index=False)
    public = models.BooleanField()  # False if only the narrators' record names it

    class Meta:
        indexes = [models.Index(fields=["thing", "event"], name="mentions_of")]

    def __str__(self) -> str:
        return f"{self.event_id} names {self.thing_id}"
