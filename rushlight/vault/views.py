import shutil
import zipfile
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import groupby
from tempfile import TemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaigns.accounts.models import Person
from campaigns.core.models import Role
from campaigns.core.text import printable
from campaigns.core.viewer import Viewer
from campaigns.core.views import page, reply, show, tap_key
from campaigns.core.write import writing
from campaigns.hosting.uploads import accepts_upload
from campaigns.jobs.models import Job
from campaigns.jobs.running import Progress, start_job
from rules.errors import Refusal
from rushlight.archives import MEGABYTE, Archive
from rushlight.vault.contents import NOTES, PICTURES
from rushlight.vault.importing import LIMITS, MOST_NOTES, checked_contents, import_vault

VAULT = "vault"
MOST_MEGABYTES = 250
MOST_LISTED = 300


def _imports(viewer: Viewer) -> QuerySet[Job]:
    return Job.objects.filter(kind=VAULT, campaign=viewer.campaign, person=viewer.seat.person_id)


@page(Role.NARRATOR)
def choose(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    limits = {
        "upload": MOST_MEGABYTES,
        "unpacked": f"{LIMITS.unpacked // MEGABYTE:,}",
        "entries": f"{LIMITS.entries:,}",
        "notes": f"{MOST_NOTES:,}",
        "quota": settings.PICTURE_QUOTA_MB,
    }
    latest = None if viewer.behind else _imports(viewer).defer("result").last()
    return show(viewer, "vault/choose.html", latest=latest, **limits)


def _pack(uploads: Sequence[UploadedFile[bytes]], file: IO[bytes]) -> None:
    """Make one zip that outlives the request, whether a zip or loose files were sent."""
    if not uploads:
        raise Refusal(_("Choose a zip, or some Markdown files."), "files")
    if sum(upload.size or 0 for upload in uploads) > MOST_MEGABYTES * MEGABYTE:
        raise Refusal(_("That is over the limit of {limit} MB.").format(limit=MOST_MEGABYTES), "files")
    names = [printable(upload.name or "") for upload in uploads]
    if len(uploads) == 1 and not names[0].lower().endswith(NOTES + PICTURES):
        shutil.copyfileobj(uploads[0], file)
        return
    if any(name.lower().endswith(".zip") for name in names):
        raise Refusal(_("Bring in one zip at a time, with nothing beside it."), "files")
    if len(set(names)) < len(names):
        raise Refusal(_("Two of those files have the same name. Zip their folders instead."), "files")
    with zipfile.ZipFile(file, "w") as packed:
        for name, upload in zip(names, uploads, strict=True):
            with packed.open(name, "w") as entry:
                shutil.copyfileobj(upload, entry)


@accepts_upload(MOST_MEGABYTES)
@page(Role.NARRATOR, methods=("POST",))
def start(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    with writing(viewer):  # refuses at once if this viewer can change nothing
        person = Person.objects.get(seats=viewer.seat)
    only_new = bool(request.POST.get("only_new"))
    with ExitStack() as unless_started:
        file = unless_started.enter_context(TemporaryFile(dir=settings.DATA_FOLDER))
        _pack(request.FILES.getlist("files"), file)
        with Archive(file, LIMITS) as archive:
            checked_contents(archive)

        def work(progress: Progress) -> None:
            import_vault(viewer, file, progress, only_new=only_new)

        job = start_job(VAULT, person, work, viewer.campaign, tap_key(request))
        unless_started.pop_all()
    return reply(request, viewer, viewer.link("vault_report", job.ref))


def _capped(rows: Sequence[Any]) -> dict[str, Any]:
    return {"rows": rows[:MOST_LISTED], "total": len(rows), "more": max(0, len(rows) - MOST_LISTED)}


@page(Role.NARRATOR)
def report(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    job = get_object_or_404(_imports(viewer).none() if viewer.behind else _imports(viewer), ref=ref)
    if job.result is None:
        return show(viewer, "vault/report.html", job=job)
    reasons = groupby(job.result["left_out"], key=lambda row: row[0])
    return show(
        viewer,
        "vault/report.html",
        job=job,
        pages=_capped(job.result["pages"]),
        remarks=_capped(job.result["remarks"]),
        left_out=[(reason, _capped([path for _reason, path in rows])) for reason, rows in reasons],
    )
