"""Reads a campaign's zip a few rows at a time."""

from collections.abc import Callable, Iterator

from django.utils.translation import gettext as _

from rules.errors import Refusal
from rules.registry import GAMES
from rushlight.archives import MEGABYTE, Archive
from rushlight.transfer import format
from rushlight.transfer.checks import SURPRISES
from rushlight.transfer.documents import blaming, document, parsed
from rushlight.transfer.format import Manifest, Row

# A batch is written with the campaign locked, and on SQLite every other table waits for it.
BATCH_ROWS = 100
BATCH_THINGS = 10  # fewer, since each is indexed too
BATCH_BYTES = 64 * 1024
TELL_EVERY = 5  # rows. In a server, each telling also lets other threads run.


def known_game(system: str) -> None:
    if system not in GAMES:
        raise Refusal(_("This Rushlight does not have the game “{game}”.").format(game=system[:40]))


class Reader:
    def __init__(self, archive: Archive, progress: Callable[[int], None] = lambda percent: None) -> None:
        self.archive, self._progress = archive, progress
        if format.MANIFEST not in archive:
            raise Refusal(_("That zip is not a Rushlight campaign: it has no manifest.json at its top."))
        found = document(archive.read(format.MANIFEST, MEGABYTE), format.CAMPAIGN_FORMAT)
        with blaming(format.MANIFEST):
            self.manifest = Manifest.checked(found)
        known_game(self.manifest.campaign.system)
        for name, most in format.MOST_ROWS.items():
            if self.manifest.rows.get(name, 0) > most:
                reason = _("{name} has too many lines: the limit is {limit:,}.")
                raise Refusal(reason.format(name=name, limit=most))
        self._read = 0
        self._total = sum(map(archive.size, format.MOST_ROWS))

    def tell(self) -> None:
        self._progress(100 * self._read // max(self._total, 1))

    def batches[R: Row, T](self, name: str, model: type[R], build: Callable[[R], T]) -> Iterator[list[T]]:
        """`build` checks a row and makes of it whatever is to be saved."""
        expected, number = self.manifest.rows.get(name, 0), 0
        batch: list[T] = []
        started_at, most = self._read, BATCH_THINGS if name == format.THINGS else BATCH_ROWS
        for number, line in enumerate(self.archive.lines(name, format.LONGEST_LINE), 1):
            if number > expected:
                break
            self._read += len(line)
            if number % TELL_EVERY == 1:
                self.tell()
            try:
                batch.append(build(model.checked(parsed(line))))
            except SURPRISES as error:
                cause = (
                    error
                    if isinstance(error, Refusal)
                    else _("It is damaged ({cause!r}).").format(cause=error)
                )
                place = _("{name}, line {number}").format(name=name, number=number)
                raise Refusal(f"{place}: {str(cause)[:300]}") from None
            if len(batch) >= most or self._read - started_at >= BATCH_BYTES:
                yield batch
                batch, started_at = [], self._read
        if number != expected:
            reason = _("{name} should have {count:,} lines. It is cut short, or has been changed.")
            raise Refusal(reason.format(name=name, count=expected))
        if batch:
            yield batch
