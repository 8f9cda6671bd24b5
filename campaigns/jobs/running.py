"""Starts jobs, and records how they are getting on."""

import logging
import time
from collections.abc import Callable
from datetime import timedelta
from threading import Thread
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import connection, connections
from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from campaigns.accounts.locking import locking
from campaigns.accounts.models import Person
from campaigns.core.models import Campaign
from campaigns.core.write import one_writer
from campaigns.hosting.signals import serving
from campaigns.jobs.models import SILENCE, Job
from rules.errors import Refusal

MOST_AT_ONCE = 3
KEPT_FOR = timedelta(days=7)
TELL_EVERY = 0.5  # seconds
BREATH = 0.0002  # seconds

logger = logging.getLogger(__name__)


def running_jobs() -> QuerySet[Job]:
    return Job.objects.filter(ended=False, heard__gt=timezone.now() - SILENCE)


class Progress:
    """Both methods refuse once the job has been given up for dead, since its rows may have been swept."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._due = 0.0

    def at(self, doing: str, done: int = 0, total: int = 0) -> None:
        """Call it often, outside any transaction."""
        time.sleep(BREATH)  # lets the threads that serve rolls have the interpreter
        if time.monotonic() >= self._due:
            self._record(doing=doing, done=done, total=total)
            self._due = time.monotonic() + TELL_EVERY

    def finish(self, result: dict[str, Any]) -> None:
        """Call it inside the transaction that publishes the work."""
        self._record(ended=True, result=result)

    def _record(self, **fields: Any) -> None:
        with one_writer():
            if not running_jobs().filter(pk=self.job.pk).update(heard=timezone.now(), **fields):
                raise Refusal(_("The server stopped before this was finished."))


def start_job(
    kind: str,
    person: Person,
    work: Callable[[Progress], None],
    campaign: Campaign | None = None,
    key: str = "",
) -> Job:
    """`work` ends by calling `finish` or by raising a Refusal. A retried tap gets its first job."""
    with locking(person.pk):
        if key and (earlier := Job.objects.filter(kind=kind, person=person, key=key).first()):
            return earlier
        if running_jobs().filter(person=person).exists():
            raise Refusal(_("You already have an import under way. Wait for it to finish."))
        if running_jobs().count() >= MOST_AT_ONCE:
            raise Refusal(_("The server is busy with other imports. Try again in a few minutes."))
        job = Job.objects.create(kind=kind, person=person, campaign=campaign, key=key)
    language = translation.get_language()
    in_background(lambda: _run(job, work, language))
    return job


def in_background(work: Callable[[], None]) -> None:
    def run() -> None:
        try:
            work()
        finally:
            connections.close_all()

    Thread(target=run, name="job", daemon=True).start()


def _run(job: Job, work: Callable[[Progress], None], language: str | None) -> None:
    with translation.override(language):
        try:
            work(Progress(job))
            return
        except (Refusal, PermissionDenied) as refusal:
            reason = str(refusal)
        except Exception:
            logger.exception("The job %s failed", job)
            reason = _("Something went wrong on the server. Its log has the details.")
    with one_writer():
        Job.objects.filter(pk=job.pk, ended=False).update(ended=True, refusal=reason)


@receiver(serving)
def _tidy(**_signal: Any) -> None:
    """Connected on import, so it runs before the sweeps of the modules that use jobs."""
    Job.objects.filter(heard__lt=timezone.now() - KEPT_FOR).delete()
    if connection.vendor == "sqlite":  # no other server can be using it
        Job.objects.filter(ended=False).update(ended=True)
