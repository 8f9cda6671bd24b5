"""The owner's page of backups."""

from datetime import UTC, datetime

from django.db import connection
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.accounts.access import owner_only
from campaigns.accounts.models import Person
from campaigns.hosting import downloads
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
    return downloads.download(writing.file_name("rushlight"), writing.write)
