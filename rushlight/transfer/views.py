import shutil
import tempfile
from contextlib import ExitStack
from io import BytesIO
from typing import IO

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.accounts.access import host_only, signed_in
from campaigns.accounts.models import Person
from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import page, reply, show, tap_key, writing_for
from campaigns.hosting.downloads import download, file_name, turn_at_a_large_file
from campaigns.hosting.uploads import accepts_upload
from campaigns.jobs.models import Job
from campaigns.jobs.running import Progress, start_job
from characters.storage import BOTH, CHARACTER
from rules.errors import Refusal
from rules.web.htmx import go
from rushlight.archives import MEGABYTE, Archive
from rushlight.transfer import character, format, library
from rushlight.transfer.exporting import export_campaign
from rushlight.transfer.importing import import_campaign
from rushlight.transfer.reading import Reader
from rushlight.transfer.spreadsheet import write_log

JOB = "campaign"


def _sent(request: HttpRequest, megabytes: int) -> IO[bytes]:
    upload = request.FILES.get("file")
    if not upload or not upload.size:
        raise Refusal(_("Choose a file that is not empty."), "file")
    if upload.size > megabytes * MEGABYTE:
        raise Refusal(_("That file is over the limit of {limit} MB.").format(limit=megabytes), "file")
    return upload


@page(Role.SPECTATOR)
def export_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    characters = viewer.things(CHARACTER).order_by("name").values_list("ref", "name")
    return show(viewer, "transfer/export.html", characters=characters)


@page(Role.SPECTATOR)
def campaign_zip(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    name = file_name(viewer.campaign.name, f"-{timezone.now():%Y-%m-%d}.zip")
    return download(name, lambda file: export_campaign(file, viewer.campaign, viewer))


@page(Role.SPECTATOR)
def log_csv(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    response = download(file_name(viewer.campaign.name, "-log.csv"), lambda file: write_log(file, viewer))
    response["Content-Type"] = "text/csv; charset=utf-8"
    return response


@page(Role.SPECTATOR)
def character_json(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponseBase:
    thing = viewer.thing(ref, *BOTH)
    content = BytesIO(character.export_character(viewer, thing))
    return FileResponse(content, as_attachment=True, filename=file_name(thing.name, ".json"))


@page(Role.PLAYER)
def character_form(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return show(
        viewer, "transfer/character.html", title=_("Import a character"), limit=character.MOST_MEGABYTES
    )


@accepts_upload(character.MOST_MEGABYTES)
@page(Role.PLAYER, methods=("POST",))
def take_character(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    raw = _sent(request, character.MOST_MEGABYTES).read()
    thing = character.import_character(viewer, raw, writing_for(request, viewer))
    return reply(request, viewer, viewer.link("sheet", thing.ref))


@signed_in
@require_safe
def library_json(request: HttpRequest, person: Person, part: str) -> HttpResponseBase:
    content = library.export_library(person, bestiary=part == "bestiary", tables=part == "tables")
    return FileResponse(BytesIO(content), as_attachment=True, filename=f"rushlight-{part}.json")


@signed_in
@require_safe
def import_page(request: HttpRequest, person: Person) -> HttpResponse:
    limits = {"campaign_limit": format.MOST_MEGABYTES, "library_limit": library.MOST_MEGABYTES}
    return render(request, "transfer/import.html", {"person": person, **limits})


@accepts_upload(library.MOST_MEGABYTES)
@signed_in
@require_POST
def take_library(request: HttpRequest, person: Person) -> HttpResponse:
    with turn_at_a_large_file():
        added = library.import_library(person, _sent(request, library.MOST_MEGABYTES).read())
    return render(request, "transfer/added.html", {"added": added})


@accepts_upload(format.MOST_MEGABYTES)
@host_only
@require_POST
def take_campaign(request: HttpRequest, person: Person) -> HttpResponseBase:
    upload = _sent(request, format.MOST_MEGABYTES)
    with ExitStack() as unless_started:
        file = unless_started.enter_context(tempfile.TemporaryFile(dir=settings.DATA_FOLDER))
        shutil.copyfileobj(upload, file)  # The request's own copy closes with it.
        with Archive(file, format.LIMITS) as archive:
            left_out = Reader(archive).manifest.scope != "complete"

        def work(progress: Progress) -> None:
            doing = _("Reading the campaign")
            with file:
                import_campaign(
                    file,
                    person,
                    progress=lambda percent: progress.at(doing, percent, 100),
                    publishing=lambda campaign: progress.finish({"ref": campaign.ref, "left_out": left_out}),
                )

        job = start_job(JOB, person, work, key=tap_key(request))
        unless_started.pop_all()
    return go(request, reverse("import_report", args=[job.ref]))


@signed_in
@require_safe
def report(request: HttpRequest, person: Person, ref: str) -> HttpResponse:
    job = get_object_or_404(Job, kind=JOB, person=person, ref=ref)
    seat = job.result and person.seats.filter(campaign__ref=job.result["ref"], left=False).first()
    return render(request, "transfer/report.html", {"job": job, "imported": seat and seat.campaign})
