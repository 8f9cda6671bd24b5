"""Files that are made for a browser to save."""

import tempfile
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from typing import IO

from django.conf import settings
from django.http import FileResponse
from django.utils.text import slugify
from django.utils.translation import gettext as _

from campaigns.hosting.turns import Turns

_large_files = Turns(2)


def file_name(title: str, ending: str) -> str:
    """Only letters, digits and hyphens are kept of what was typed."""
    return (slugify(title, allow_unicode=True)[:50].strip("-_") or "rushlight") + ending


def turn_at_a_large_file() -> AbstractContextManager[None]:
    return _large_files.take(_("The server is busy with other exports and imports. Try again in a minute."))


def download(name: str, fill: Callable[[IO[bytes]], None]) -> FileResponse:
    """It is made whole first, so that a slow reader holds no thread and a fault gives no part of a file."""
    with turn_at_a_large_file(), ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile(dir=settings.DATA_FOLDER))
        fill(file)
        file.seek(0)
        on_failure.pop_all()  # The response closes it.
    return FileResponse(file, as_attachment=True, filename=name)
