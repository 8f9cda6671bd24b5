"""Turns a vault's links, which name files, into the journal's, which name pages and pictures."""

import posixpath
import re
from collections.abc import Collection, Mapping
from urllib.parse import unquote

from django.utils.translation import gettext as _

from campaigns.journal.passages import MARK
from campaigns.journal.wikilinks import PICTURE, Written, key_of
from rushlight.vault.contents import NOTES, PICTURES, Finder, without_md
from rushlight.vault.notes import Note
from rushlight.vault.syntax import as_label, rewritten, wikilink

_REFERENCE = re.compile(
    r"(?P<embed>!?)(?:\[\[(?P<wiki>[^\[\]\n]{1,800})\]\]"
    r"|\[(?P<label>[^\[\]\n]{0,400})\]\((?P<address>(?:[^()\n]|\([^()\n]{0,100}\)){1,500}+)\))"
)
_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.I)
_SIZE = re.compile(r"[0-9]{1,4}(?:x[0-9]+)?")
_ATTACHMENT = re.compile(
    r"\.(?:pdf|svg|bmp|tiff?|canvas|base|excalidraw|mp[34]|m4a|wav|ogg|webm|mov)\Z", re.I
)


class Linker:
    """For one note. `pages` and `pictures` are by path, and `known` has the keys of the journal's names."""

    def __init__(
        self,
        path: str,
        note: Note,
        finder: Finder,
        pages: Mapping[str, str],
        pictures: Mapping[str, str],
        known: Collection[str],
    ) -> None:
        self._path, self._note, self._finder = path, note, finder
        self._pages, self._pictures, self._known = pages, pictures, known
        self._shown: set[str] = set()
        self._missing: dict[str, None] = {}

    def text(self) -> str:
        return rewritten(self._note.wording.text, _REFERENCE, self._change)

    def remarks(self) -> list[str]:
        names = ", ".join(list(self._missing)[:10]) + ("…" if len(self._missing) > 10 else "")
        return [_("It uses files that did not come in: {names}").format(names=names)] if names else []

    def _change(self, match: re.Match[str], bar: str) -> str:
        if MARK in match[0]:  # a secret passage starts or ends in it
            return match[0]
        if match["wiki"]:
            target, *labels = (part.strip() for part in re.split(r"\\?\|", match["wiki"]))
            name, *headings = target.split("#")
        else:
            target = re.sub(r""" (?:"[^"]*"|'[^']*')\Z""", "", match["address"].strip()).strip("<> ")
            if _ELSEWHERE.match(target) or (self._note.ours and not target.endswith(NOTES + PICTURES)):
                return match[0]
            name, *headings = (re.sub(r"[\[\]|#\n]|%(?=%)", "", unquote(part)) for part in target.split("#"))
            labels = re.split(r"\\?\|", match["label"])
        name = name.strip()
        heading = headings[-1].strip() if headings and not headings[-1].startswith("^") else ""
        found = self._finder.find(name, self._path, relative=not match["wiki"]) if name else ""
        base = without_md(posixpath.basename(name.replace("\\", "/")))
        if found in self._pictures:
            return self._picture(self._pictures[found], labels, bool(match["embed"]), bar)
        if found in self._pages:
            link = self._page(self._pages[found], Written(base, heading, "|".join(labels)))
        elif self._note.ours and match["wiki"]:
            return match[0]
        elif name.lower().endswith(PICTURES) or _ATTACHMENT.search(name):
            self._missing[base] = None
            return rf"\[{as_label(base)}\]"
        elif match["wiki"] or not name or name.lower().endswith(NOTES):
            link = Written(name if key_of(name) in self._known else base, heading, "|".join(labels))
        else:
            return match[0]
        if not link.name and not link.heading:
            return link.label
        return (match["embed"] if self._note.ours else "") + wikilink(link, bar)

    def _page(self, name: str, written: Written) -> Written:
        if key_of(written.name) == key_of(name):
            return written
        return Written(name, written.heading, written.text)

    def _picture(self, ref: str, labels: list[str], embedded: bool, bar: str) -> str:
        """The journal cannot link to a picture, so it shows it, unless it has already."""
        size = [label.strip() for label in labels if _SIZE.fullmatch(label.strip())][-1:]
        alt = " ".join(label for label in labels if not _SIZE.fullmatch(label.strip())).rstrip("\\")
        if not embedded and ref in self._shown:
            return alt
        self._shown.add(ref)
        return f"![{bar.join([alt, *size])}]({PICTURE}{ref})"
