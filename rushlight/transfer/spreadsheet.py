"""The log as CSV."""

import codecs
import csv
import re
from datetime import UTC
from functools import cached_property
from typing import IO

from django.utils.translation import gettext as _

from campaigns.core.audience import admitting
from campaigns.core.viewer import Viewer
from campaigns.log.entries import Entry, ShownThrow

# Some spreadsheets split cells at semicolons, tabs or line ends whatever the quotes say.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[-=+@＝＋－＠])""")


def as_text(cell: str) -> str:
    """An apostrophe goes wherever a formula could start."""
    return _FORMULA.sub(r"\1'", cell)


class _WithNames(Viewer):
    """Reads every name once, not once an entry."""

    @cached_property
    def _names(self) -> dict[str, str]:
        things = self.campaign.things.filter(admitting(self.keys)).values_list("ref", "name")
        return {**dict(things), **{ref: seat.name for ref, seat in self.seats.items()}}

    def name_of(self, ref: str) -> str:
        return self._names.get(ref) or _("Someone")


def _cells(entry: Entry) -> list[str]:
    event = entry.event
    throws = [part for part in entry.parts if isinstance(part, ShownThrow)]
    dice = (" ".join(f"{die.name}({die.face})" for die in throw.dice if die.kept) for throw in throws)
    return [
        f"{event.at.astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        entry.actor,
        entry.sentence if entry.parts else entry.title,
        " / ".join(dice),
        " / ".join(throw.outcome for throw in throws if throw.outcome),
        entry.only_for,
        _("yes") if event.real_dice else "",
        _("yes") if event.undone else "",
    ]


def write_log(file: IO[bytes], viewer: Viewer) -> None:
    """Excel needs the byte order mark to read it as UTF-8."""
    viewer = _WithNames(viewer.campaign, viewer.seat, viewer.private_key, viewer.behind)
    rows = csv.writer(codecs.getwriter("utf-8-sig")(file))
    rows.writerow(
        [
            _("Time (UTC)"),
            _("Who"),
            _("What"),
            _("Dice"),
            _("Outcome"),
            _("Only for"),
            _("Real dice"),
            _("Undone"),
        ]
    )
    for event in viewer.events().defer("changes").order_by("number").iterator(500):
        rows.writerow(map(as_text, _cells(Entry(viewer, event))))
