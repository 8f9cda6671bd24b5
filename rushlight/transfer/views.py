import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from io import BytesIO
from threading import BoundedSemaphore
from typing import IO

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.accounts.access import go, host_only, signed_in
from campaigns.accounts.models import Person
from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import page, reply, show, tap_key, writing_for
from campaigns.hosting.uploads import accepts_upload
from characters.storage import BOTH, CHARACTER
from rules.errors import Refusal
from rushlight.archives import MEGABYTE
from rushlight.transfer import character, format, library, staging
from rushlight.transfer.documents import file_name
from rushlight.transfer.exporting import export_campaign
from rushlight.transfer.importing import import_campaign
from rushlight.transfer.spreadsheet import write_log

# Each long job holds a server thread, and the dice need the rest.
_long_jobs = BoundedSemaphore(2)


@contextmanager
def _turn() -> Iterator[None]:
    if not _long_jobs.acquire(blocking=False):
        raise Refusal(_("The server is busy with other exports and imports. Try again in a minute."))
    try:
        yield
    finally:
        _long_jobs.release()


def _download(name: str, fill: Callable[[IO[bytes]], None]) -> FileResponse:
    """It is made whole first, so that a slow reader holds no thread and a fault gives no half a file."""
    with _turn(), ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile(dir=settings.DATA_FOLDER))
        fill(file)
        file.seek(0)
        on_failure.pop_all()  # The response closes it.
    return FileResponse(file, as_attachment=True, filename=name)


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
    return _download(name, lambda file: export_campaign(file, viewer.campaign, viewer))


@page(Role.SPECTATOR)
def log_csv(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    response = _download(file_name(viewer.campaign.name, "-log.csv"), lambda file: write_log(file, viewer))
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
    with _turn():
        added = library.import_library(person, _sent(request, library.MOST_MEGABYTES).read())
    return render(request, "transfer/added.html", {"added": added})


@accepts_upload(format.MOST_MEGABYTES)
@host_only
@require_POST
def take_campaign(request: HttpRequest, person: Person) -> HttpResponseBase:
    key = tap_key(request)
    campaign = staging.published().filter(seats__person=person, data__import_key=f"tap {key}").first()
    if not campaign:
        if staging.under_way(person.ref):
            raise Refusal(_("Your last import is still under way. It will appear among your campaigns."))
        with _turn():
            campaign = import_campaign(
                _sent(request, format.MOST_MEGABYTES), person, key=key and f"tap {key}"
            )
    return go(request, reverse("people", args=[campaign.ref]))


@host_only
@require_safe
def progress(request: HttpRequest, person: Person) -> HttpResponse:
    campaign = staging.under_way(person.ref)
    return JsonResponse({"percent": campaign.data[staging.IMPORTING]["percent"] if campaign else None})
