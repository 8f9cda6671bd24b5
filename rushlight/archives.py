"""Reads a zip that anyone may have made. Nothing is extracted, and none of its paths is trusted."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import IO, Self

from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from rules.errors import Refusal

MEGABYTE = 1024 * 1024
CHUNK = 256 * 1024
DIRECTORY_ENTRY = 46  # The bytes that an entry takes in a zip's directory, before its name.
UTF8_NAME = 0x800
# Python unpacks the other methods with no bound on memory.
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError, OSError)


@dataclass(frozen=True)
class Limits:
    entries: int = 20_000
    unpacked: int = 1024 * MEGABYTE


class Archive:
    """A zip within `limits`. Every fault, on opening or while reading, is a Refusal that names it.

    `names` lists its files, with forward slashes. zipfile never gives more of a file than the directory
    declares and checks its CRC, so the declared sizes can be relied on.
    """

    def __init__(self, source: Path | IO[bytes], limits: Limits = Limits()) -> None:
        with _refusing_damage():
            _check_directory(source, limits)
            self._zip = zipfile.ZipFile(source)
        try:
            self._files = _files(self._zip.infolist(), limits)
        except Refusal:
            self._zip.close()
            raise
        self.names = list(self._files)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._zip.close()

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def size(self, name: str) -> int:
        return self._entry(name).file_size

    def read(self, name: str, most: int = 20 * MEGABYTE) -> bytes:
        if self.size(name) > most:
            reason = _("%(name)s is too large: the limit is %(limit)s.")
            raise Refusal(reason % {"name": name, "limit": filesizeformat(most)})
        return b"".join(self.chunks(name))

    def chunks(self, name: str) -> Iterator[bytes]:
        with _refusing_damage(), self._zip.open(self._entry(name)) as file:
            while chunk := file.read(CHUNK):
                yield chunk

    def lines(self, name: str, longest: int = 20 * MEGABYTE) -> Iterator[bytes]:
        with _refusing_damage(), self._zip.open(self._entry(name)) as file:
            while line := file.readline(longest + 1):
                if len(line) > longest:
                    reason = _("A line of %(name)s is too long: the limit is %(limit)s.")
                    raise Refusal(reason % {"name": name, "limit": filesizeformat(longest)})
                yield line

    def _entry(self, name: str) -> zipfile.ZipInfo:
        if name not in self._files:
            raise Refusal(_("The zip has no %(name)s.") % {"name": name})
        return self._files[name]


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except DAMAGE as error:
        raise Refusal(_("That file is not a zip, or it is damaged or cut short.")) from error


def _check_directory(source: Path | IO[bytes], limits: Limits) -> None:
    """zipfile loads the whole directory as it opens, so an enormous one has to be refused before that."""
    if isinstance(source, Path):
        with source.open("rb") as file:
            return _check_directory(file, limits)
    end = zipfile._EndRecData(source)  # type: ignore[attr-defined]
    if end and end[zipfile._ECD_SIZE] > limits.entries * (DIRECTORY_ENTRY + 400):  # type: ignore[attr-defined]
        raise _too_many(limits)
    return None


def _too_many(limits: Limits) -> Refusal:
    return Refusal(
        _("The zip holds too many files: the limit is %(limit)s.") % {"limit": f"{limits.entries:,}"}
    )


def _name_of(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without setting the flag that says so."""
    with suppress(UnicodeError):
        if not entry.flag_bits & UTF8_NAME:
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _files(entries: list[zipfile.ZipInfo], limits: Limits) -> dict[str, zipfile.ZipInfo]:
    if len(entries) > limits.entries:
        raise _too_many(limits)
    if sum(entry.file_size for entry in entries) > limits.unpacked:
        reason = _("The zip is too large when unpacked: the limit is %(limit)s.")
        raise Refusal(reason % {"limit": filesizeformat(limits.unpacked)})
    files = {}
    for entry in entries:
        path = PureWindowsPath(_name_of(entry))  # Takes either slash, and knows drive letters.
        if path.root or ".." in path.parts:
            raise Refusal(_("The zip has a path that leads outside it: %(name)s") % {"name": entry.filename})
        if entry.flag_bits & 1:
            raise Refusal(_("The zip has a password. Make it again without one."))
        if entry.compress_type not in METHODS:
            raise Refusal(
                _("The zip uses an unusual compression. Make it again with the ordinary kind, Deflate.")
            )
        if path.parts and not entry.filename.endswith(("/", "\\")):
            if path.as_posix() in files:
                raise Refusal(_("The zip holds %(name)s twice.") % {"name": path.as_posix()})
            files[path.as_posix()] = entry
    return files
