from django.db import models
from django.utils import timezone

from campaigns.accounts.models import Person
from campaigns.core.models import Seat
from campaigns.core.refs import REF_LENGTH, new_ref


class SeatRequest(models.Model):
    """Someone says that a seat was theirs, and waits for a narrator to agree."""

    ref = models.CharField(max_length=REF_LENGTH, unique=True, default=new_ref)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="requests")
    person = models.ForeignKey(Person, models.CASCADE, related_name="seat_requests")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.code

    @property
    def code(self) -> str:
        """Shown on both screens, so that a narrator can tell whose request it is."""
        return self.ref[:4].upper()
