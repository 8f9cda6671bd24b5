"""Brings a vault into a campaign. Notes are read twice, so that only a batch of them is ever in memory."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import IO, Any

from django.conf import settings
from django.utils.translation import gettext as _

from campaigns.core.models import LONGEST_NAME, Thing
from campaigns.core.refs import new_ref
from campaigns.core.text import printable
from campaigns.core.viewer import Viewer
from campaigns.core.write import writing
from campaigns.jobs.running import Progress
from campaigns.journal.bulk import prepare_page, stage_pages
from campaigns.journal.links import resolve
from campaigns.journal.models import Name
from campaigns.journal.pages import PAGE
from campaigns.journal.wikilinks import BY_REF, key_of, link_to
from campaigns.pictures.decoding import MOST_MEGABYTES, decode
from campaigns.pictures.picture import bytes_used, data_for
from campaigns.pictures.showing import gallery_of
from rules.errors import Refusal
from rushlight.archives import MEGABYTE, Archive, Limits
from rushlight.vault import staging
from rushlight.vault.contents import Contents, Finder, stem_of
from rushlight.vault.linking import Linker
from rushlight.vault.notes import MOST_BYTES, Note, read_note, too_long, with_text

LIMITS = Limits(entries=20_000, unpacked=1024 * MEGABYTE)
MOST_NOTES = 10_000
MOST_TEXT = 50 * MEGABYTE
BATCH_BYTES = 100_000


def checked_contents(archive: Archive) -> Contents:
    contents = Contents.of(archive.names)
    if not contents.notes:
        raise Refusal(_("There are no Markdown (.md) files in that."))
    if len(contents.notes) > MOST_NOTES:
        raise Refusal(
            _("That has more than {limit} notes. Bring in part of it.").format(limit=f"{MOST_NOTES:,}")
        )
    if sum(size for size in map(archive.size, contents.notes) if size <= MOST_BYTES) > MOST_TEXT:
        reason = _("Those notes come to more than {limit} MB. Bring in part of them.")
        raise Refusal(reason.format(limit=MOST_TEXT // MEGABYTE))
    return contents


def import_vault(viewer: Viewer, file: IO[bytes], progress: Progress, *, only_new: bool = False) -> None:
    """With `only_new`, a page or picture that the campaign has stands in for a file of the same name."""
    with file, Archive(file, LIMITS) as archive:
        staging.sweep(viewer.campaign, progress.job.ref)
        work = _Import(viewer, archive, progress, only_new)
        try:
            work.run()
        except BaseException:
            staging.discard(viewer.campaign, [*work.refs.values(), *work.new_pictures])
            raise


class _Import:
    def __init__(self, viewer: Viewer, archive: Archive, progress: Progress, only_new: bool) -> None:
        self.viewer, self.archive, self.progress, self.only_new = viewer, archive, progress, only_new
        self.contents = checked_contents(archive)
        self.refs: dict[str, str] = {}  # of the new pages, by path
        self.pages: dict[str, str] = {}  # what a link must call each: its title or its ref
        self.pictures: dict[str, str] = {}
        self.new_pictures: list[str] = []
        self.known: set[str] = set()
        self.remarks: list[tuple[str, str]] = []

    def run(self) -> None:
        self._name_pages()
        self._stage_pictures()
        self._stage_pages()
        report = self._report()
        with writing(self.viewer) as write:
            self.progress.finish(report)
            staging.publish(write, list(self.refs.values()), self.new_pictures)

    def _each(self, doing: str, paths: Sequence[str]) -> Iterator[str]:
        for done, path in enumerate(paths):
            self.progress.at(doing, done, len(paths))
            yield path

    @contextmanager
    def _or_leaving_out(self, path: str) -> Iterator[None]:
        """The zip is read outside this, because damage to it must stop the whole import."""
        try:
            yield
        except Refusal as refusal:
            self.contents.left_out[path] = str(refusal)
            self.refs.pop(path, None)

    def _notes(self, doing: str, paths: Sequence[str]) -> Iterator[tuple[str, Note]]:
        for path in self._each(doing, paths):
            data = self.archive.read(path) if self.archive.size(path) <= MOST_BYTES else None
            with self._or_leaving_out(path):
                if data is None:
                    raise too_long()
                yield path, read_note(path, data)

    def _name_pages(self) -> None:
        titles = {}
        for path, note in self._notes(_("Reading notes"), self.contents.notes):
            titles[path] = note.wording.title
            self.known.update(map(key_of, (note.wording.title, *note.wording.aliases)))
        names = Name.objects.filter(thing__in=self.viewer.things())
        self.known.update(names.values_list("key", flat=True))
        uses = Counter(map(key_of, titles.values()))
        taken = {key: to for key, to in resolve(self.viewer, list(uses)).items() if key_of(to.name) == key}
        for path, title in titles.items():
            key = key_of(title)
            if self.only_new and key in taken and taken[key].kind == PAGE:
                self.contents.left_out[path] = _("The campaign already has one of that name.")
                self.pages[path] = BY_REF + taken[key].ref
                continue
            self.refs[path] = new_ref()
            by_title = uses[key] == 1 and key not in taken and link_to(Thing(name=title)) == f"[[{title}]]"
            self.pages[path] = title if by_title else BY_REF + self.refs[path]
            if key in taken:
                self.remarks.append((path, _("The campaign already had one of that name. Both are kept.")))

    def _stage_pictures(self) -> None:
        room = settings.PICTURE_QUOTA_MB * MEGABYTE - bytes_used(self.viewer.campaign)
        full = _("The campaign’s {limit} MB for pictures are used up.").format(
            limit=settings.PICTURE_QUOTA_MB
        )
        held = dict(gallery_of(self.viewer).values_list("name", "ref")) if self.only_new else {}
        for path in self._each(_("Converting pictures"), self.contents.pictures):
            name = " ".join(printable(stem_of(path)).replace("_", " ").split())[:LONGEST_NAME] or _("Picture")
            data = self.archive.read(path) if self.archive.size(path) <= MOST_MEGABYTES * MEGABYTE else None
            with self._or_leaving_out(path):
                if name in held:
                    self.pictures[path] = held[name]
                    raise Refusal(_("The campaign already has one of that name."))
                if data is None:
                    raise Refusal(
                        _("That picture is over the limit of {limit} MB.").format(limit=MOST_MEGABYTES)
                    )
                decoded = decode(BytesIO(data))
                if (size := data_for(decoded)["bytes"]) > room:
                    raise Refusal(full)
                room -= size
                self.pictures[path] = staging.stage_picture(self.viewer, decoded, name)
                self.new_pictures.append(self.pictures[path])

    def _stage_pages(self) -> None:
        finder = Finder(self.contents)
        batch: list[Thing] = []
        size = 0
        for path, note in self._notes(_("Writing pages"), list(self.refs)):
            linker = Linker(path, note, finder, self.pages, self.pictures, self.known)
            with self._or_leaving_out(path):
                page = prepare_page(with_text(note.wording, linker.text()))
                page.ref = self.refs[path]
                batch.append(page)
                size += self.archive.size(path)
                self.remarks += [(path, remark) for remark in (*note.remarks, *linker.remarks())]
            if len(batch) >= staging.BATCH or size >= BATCH_BYTES:
                self._stage(batch)
                batch, size = [], 0
        self._stage(batch)

    def _stage(self, batch: Sequence[Thing]) -> None:
        with writing(self.viewer) as write:
            stage_pages(write, batch)

    def _report(self) -> dict[str, Any]:
        shown = self.contents.shown
        return {
            "pages": [[ref, shown(path)] for path, ref in self.refs.items()],
            "pictures": len(self.new_pictures),
            "left_out": sorted([reason, shown(path)] for path, reason in self.contents.left_out.items()),
            "remarks": [
                [self.refs[path], shown(path), said] for path, said in self.remarks if path in self.refs
            ],
        }
