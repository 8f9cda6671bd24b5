"""Links that work once: to sign in on another device, or to sign up by the owner's invitation."""

import hashlib
import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.accounts.models import Person, Ticket
from campaigns.core.write import one_writer

# Each is also the name of the route that takes its token.
NEW_DEVICE = "new_device"
INVITATION = "invitation"
LIFETIMES = {NEW_DEVICE: timedelta(minutes=10), INVITATION: timedelta(days=7)}


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def issue(person: Person, purpose: str) -> str:
    token, now = secrets.token_hex(16), timezone.now()
    with one_writer():
        Ticket.objects.filter(expires__lte=now).delete()
        person.tickets.create(digest=_digest(token), purpose=purpose, expires=now + LIFETIMES[purpose])
    return token


def unused(purpose: str) -> QuerySet[Ticket]:
    return Ticket.objects.filter(purpose=purpose, expires__gt=timezone.now())


def find(token: str, purpose: str) -> Ticket | None:
    return unused(purpose).filter(digest=_digest(token)).select_related("person").first()


def spend(ticket: Ticket) -> bool:
    """False if someone else got there first."""
    with one_writer():
        deleted, _kinds = Ticket.objects.filter(pk=ticket.pk).delete()
    return bool(deleted)
