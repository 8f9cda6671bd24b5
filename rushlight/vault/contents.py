"""Which files of a vault are notes and pictures, and which of them a link means."""

import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from urllib.parse import unquote

from django.utils.translation import gettext as _

from campaigns.journal.wikilinks import key_of

NOTES = (".md", ".markdown")
PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".heic", ".heif", ".avif")
DEEPEST_FOLDER = 30
LONGEST_PATH = 1000

_CLUTTER = {"__macosx", ".ds_store", "thumbs.db", "desktop.ini"}


def stem_of(path: str) -> str:
    return unicodedata.normalize("NFC", PurePosixPath(path).stem)


def without_md(name: str) -> str:
    return re.sub(r"\.(?:md|markdown)\Z", "", name, flags=re.I)


@dataclass
class Contents:
    root: str = ""  # the folder that wraps the vault, if one does
    notes: list[str] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)  # reasons, by path

    @classmethod
    def of(cls, names: Iterable[str]) -> Contents:
        contents = cls()
        names = [name for name in names if not _is_clutter(name)]
        for name in names:
            contents._sort(name)
        contents.root = posixpath.commonpath([posixpath.dirname(name) for name in names] or [""])
        return contents

    def _sort(self, name: str) -> None:
        lower = name.lower()
        if hidden := re.match(r"(?:[^/]*/)*?\.(obsidian/|trash/|[^/]*/)", name):
            reasons = {"obsidian/": _("Obsidian’s own settings."), "trash/": _("Obsidian’s bin.")}
            self.left_out[hidden[0]] = reasons.get(hidden[1], _("A hidden folder."))
        elif name.count("/") > DEEPEST_FOLDER or len(name) > LONGEST_PATH:
            self.left_out[name] = _("Its path is too long.")
        elif lower.endswith((".excalidraw.md", ".excalidraw", ".canvas", ".svg")):
            self.left_out[name] = _("A drawing. Export it as PNG to bring it in.")
        elif lower.endswith(NOTES):
            self.notes.append(name)
        elif lower.endswith(PICTURES):
            self.pictures.append(name)
        else:
            self.left_out[name] = _("Neither Markdown nor a picture that we can read.")

    def shown(self, path: str) -> str:
        return unicodedata.normalize("NFC", path.removeprefix(f"{self.root}/"))[:LONGEST_PATH]


def _is_clutter(name: str) -> bool:
    """What a system adds to a folder or a zip unasked."""
    return any(part in _CLUTTER or part.startswith("._") for part in name.lower().split("/"))


def _exactly(path: str) -> str:
    return unicodedata.normalize("NFC", path).lower()


def _loosely(path: str) -> str:
    return "/".join(key_of(part.replace("_", " ")) for part in unquote(path).split("/"))


class _Index:
    def __init__(self, paths: Iterable[str], root: str, spell: Callable[[str], str]) -> None:
        self._spell, self._root = spell, spell(root)
        self._whole: dict[str, str] = {}
        self._tails: dict[str, str] = {}
        self._below: dict[tuple[str, str], str] = {}  # by a folder, and the name of a file somewhere in it
        for path in sorted(paths, key=lambda path: (path.count("/"), len(path), path)):
            parts = spell(without_md(path)).split("/")
            self._whole.setdefault("/".join(parts), path)
            for cut in range(len(parts)):
                self._tails.setdefault("/".join(parts[cut:]), path)
                self._below.setdefault(("/".join(parts[:cut]), parts[-1]), path)

    def find(self, name: str, folder: str, relative: bool) -> str | None:
        name, folder = self._spell(without_md(name)), self._spell(folder)
        beside = self._whole.get(posixpath.normpath(posixpath.join(folder, name)))
        if beside and (relative or name.startswith(("./", "../"))):
            return beside
        name = name.lstrip("/")
        from_root = self._whole.get(posixpath.join(self._root, name))
        return from_root or beside or self._below.get((folder, name)) or self._tails.get(name)


class Finder:
    """As in Obsidian, a path from the top comes first, then the note's own folder, then the shortest path."""

    def __init__(self, contents: Contents) -> None:
        paths = [*contents.notes, *contents.pictures]
        self._indexes = [_Index(paths, contents.root, spell) for spell in (_exactly, _loosely)]

    def find(self, name: str, source: str, *, relative: bool = False) -> str:
        """The file that the note at `source` means, or "". If its folder is wrong, its bare name will do."""
        name = name.replace("\\", "/")
        for attempt in dict.fromkeys((name, posixpath.basename(name))):
            for index in self._indexes:
                if found := index.find(attempt, posixpath.dirname(source), relative):
                    return found
        return ""
