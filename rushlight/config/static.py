"""Styles and scripts are written as many small files and served as two: site.css and site.js."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files.storage import FileSystemStorage
from django.core.management import call_command
from filelock import FileLock
from rjsmin import jsmin

from rushlight.config.folder import write_private

BUNDLES = {"site.css": "css/*.css", "site.js": "js/*.js"}
HTMX = "vendor/htmx-4.0.2.min.js"


def joined(name: str) -> str:
    parts = sorted(part for root in settings.STATICFILES_DIRS for part in Path(root).glob(BUNDLES[name]))
    return "\n".join(part.read_text(encoding="utf-8") for part in parts)


def bundle(name: str) -> str:
    if name.endswith(".js"):
        text = jsmin(joined(name))  # which cannot read one template literal inside another
        return f'"use strict";\n{(settings.ASSETS / "static" / HTMX).read_text(encoding="utf-8")};\n{text}'
    # Only comments go: rcssmin changes the meaning of nested selectors.
    text = re.sub(r"/\*.*?\*/", "", joined(name), flags=re.S)
    # The bundle sits one folder above its parts.
    return re.sub(r"""(url\(["']?)\.\./""", r"\1", text)


class BundleFinder(finders.FileSystemFinder):
    """Finds what is in static/, with the bundles in place of their parts."""

    def find(self, path: str, find_all: bool = False, **kwargs: Any) -> Any:
        if path not in BUNDLES:
            return super().find(path, find_all)  # type: ignore[call-overload]
        built = self._build(path).path(path)
        return [built] if find_all else built

    def list(self, ignore_patterns: Iterable[str] | None) -> Iterator[tuple[str, Any]]:
        for name, storage in super().list(ignore_patterns):
            path = Path(name)
            if len(path.parts) != 2 or not any(path.match(pattern) for pattern in BUNDLES.values()):
                yield name, storage
        for name in BUNDLES:
            yield name, self._build(name)

    def _build(self, name: str) -> FileSystemStorage:
        path, text = settings.DATA_FOLDER / "cache" / name, bundle(name)
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.parent.mkdir(exist_ok=True)
            write_private(path, text)
        return FileSystemStorage(path.parent)


def collect() -> bool:
    """Hash and compress the static files into the data folder, unless that is done already."""
    digest = hashlib.sha256()
    sources = {name: storage for finder in finders.get_finders() for name, storage in finder.list([])}
    for name in sorted(sources):
        digest.update(name.encode() + Path(sources[name].path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT, ".sources")
    if stamp.exists() and stamp.read_text() == digest.hexdigest():
        return False
    call_command("collectstatic", interactive=False, verbosity=0)
    stamp.write_text(digest.hexdigest())
    return True


def collect_in_turn() -> None:
    """Servers on PostgreSQL, and commands, may share the folder."""
    with FileLock(settings.DATA_FOLDER / "static.lock"):
        collect()
