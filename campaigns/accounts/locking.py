from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.shortcuts import get_object_or_404

from campaigns.accounts.models import Person
from campaigns.core.write import one_writer


@contextmanager
def locking(person_id: int) -> Iterator[None]:
    """A transaction for what belongs to a person rather than a campaign. Theirs run one at a time."""
    with one_writer(), transaction.atomic():
        # Without `no_key`, PostgreSQL would also hold up every row that merely refers to them.
        get_object_or_404(Person.objects.select_for_update(no_key=True), pk=person_id)
        yield
