"""The paste and edit forms, which serve a campaign and a library alike."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from campaigns.core.text import digest_of
from campaigns.tables.showing import Shown
from rules.errors import Refusal
from rules.tables.calls import Shelf
from rules.tables.chances import renumbered
from rules.tables.editing import as_lines, edited
from rules.tables.reading import MOST_BYTES, Reading, read_file, read_text
from rules.tables.reading.drafts import unused
from rules.tables.table import Table

MEGABYTES = MOST_BYTES // 2**20
PREVIEW_ROWS = 300  # shared between the tables of one paste
MOST_WARNINGS = 50


def digest(*tables: Table) -> str:
    return digest_of("".join(table.model_dump_json() for table in tables))


class Offer(NamedTuple):
    shown: Shown
    name: str
    keep: bool
    renumber: bool


@dataclass(frozen=True)
class Paste:
    """The text or file is sent again to be saved, so the server keeps nothing after a preview."""

    reading: Reading
    form: QueryDict

    @classmethod
    def sent_in(cls, request: HttpRequest) -> Paste:
        text, join = request.POST.get("text", ""), bool(request.POST.get("join"))
        file = request.FILES.get("file")
        if file and text.strip():
            raise Refusal(_("There is both text and a file here. Clear one of them."), "text")
        if not file and not text.strip():
            raise Refusal(_("Paste a table, or choose a file."), "text")
        try:
            reading = (
                read_file(file.read(MOST_BYTES + 1), file.name or "", join)
                if file
                else read_text(text, "", join)
            )
        except Refusal as refusal:
            raise Refusal(str(refusal), "file" if file else "text") from None
        return cls(reading, request.POST)

    @property
    def previewed(self) -> bool:
        """The form's ticks and names are for these very tables."""
        return self.form.get("digest") == digest(*self.reading.tables)

    @property
    def saving(self) -> bool:
        return "save" in self.form and self.previewed

    def chosen(self) -> list[Table]:
        tables = [
            (renumbered(table) if f"renumber.{index}" in self.form else table).but(
                name=self.form.get(f"name.{index}", "")
            )
            for index, table in enumerate(self.reading.tables)
            if f"keep.{index}" in self.form
        ]
        if not tables:
            raise Refusal(_("Tick at least one table to save."))
        return tables

    def preview(self, kept: Mapping[str, Table]) -> dict[str, Any]:
        tables, previewed = self.reading.tables, self.previewed
        shelf = Shelf({**{str(index): table for index, table in enumerate(tables)}, **kept})
        taken = [table.name for table in kept.values()]
        offers = []
        for index, table in enumerate(tables):
            shown = Shown(table, shelf, most_rows=max(PREVIEW_ROWS // len(tables), 6))
            taken.append(name := unused(table.name, taken))
            if previewed:
                ticks = (f"{box}.{index}" in self.form for box in ("keep", "renumber"))
                offers.append(Offer(shown, self.form.get(f"name.{index}", name), *ticks))
            else:
                offers.append(Offer(shown, name, keep=True, renumber=False))
        warnings = self.reading.warnings
        return {
            "offers": offers,
            "digest": digest(*tables),
            "changed": "save" in self.form,
            "warnings": warnings[:MOST_WARNINGS],
            "warning_count": len(warnings),
        }


def edit_form(table: Table, typed: QueryDict | None = None) -> dict[str, Any]:
    """What tables/edit.html needs. `typed` is an edit that someone else's has overtaken."""
    stored = {"name": table.name, "dice": table.dice, "rows": as_lines(table), "replaces": table.replaces}
    values = {name: typed.get(name, "") for name in stored} if typed else stored
    return {"title": table.name, "values": values, "theirs": typed and stored, "based_on": digest(table)}


def edited_by(form: QueryDict, table: Table) -> Table:
    return edited(table, form.get("name", ""), form.get("dice", ""), form.get("rows", ""))
