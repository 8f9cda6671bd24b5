"""The owner's page of backups."""

import tempfile
from contextlib import ExitStack
from datetime import UTC, datetime

from django.conf import settings
from django.db import connection
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.accounts.access import owner_only
from campaigns.accounts.models import Person
from rushlight.backups import automatic, writing


@owner_only
@require_safe
def backups(request: HttpRequest, person: Person) -> HttpResponseBase:
    kept = [
        {"name": path.name, "size": facts.st_size, "made": datetime.fromtimestamp(facts.st_mtime, UTC)}
        for path in automatic.made()
        for facts in [path.stat()]
    ]
    context = {"kept": kept, "folder": automatic.folder(), "automatic": connection.vendor == "sqlite"}
    return render(request, "hosting/backups.html", context)


@owner_only
@require_POST
def download(request: HttpRequest, person: Person) -> HttpResponseBase:
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile(dir=settings.DATA_FOLDER))
        writing.write(file)
        file.seek(0)
        on_failure.pop_all()  # The response closes it.
    return FileResponse(file, as_attachment=True, filename=writing.file_name("rushlight"))
