"""Rows that call other tables: `[[Name]]`, or Obsidian's `dice: [[Note#^block]]`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from rules.errors import Refusal
from rules.tables.table import Table
from rules.translation import _

_LINK = r"\[\[(?P<{0}>[^\[\]]{{1,300}})\]\]"
CALL = re.compile(
    r"`dice(?:-mod)?: ?(?:(?P<times>\d{1,3}|\d{0,2}d\d{1,3})d? ?)?"
    rf"(?:{_LINK.format('inner')}|\[[^\[\]]{{0,200}}\]\((?P<path>[^()]{{1,300}})\))(?:\\?\|(?P<column>[^`|]{{0,120}}))?[^`]{{0,100}}`"
    rf"|!?{_LINK.format('link')}"
)


class Call(NamedTuple):
    note: str  # or the table's name
    block: str
    column: str
    label: str
    times: str


def call_in(found: re.Match[str]) -> Call:
    target, _bar, label = (
        (found["inner"] or found["path"] or found["link"]).replace("\\|", "|").partition("|")
    )
    note, _mark, block = target.partition("^")
    if re.search(r"(?<! )#.", note):
        note = note.rpartition("#")[2]  # a heading in a note
    note = note.rstrip("#").strip()
    if block:
        note = note.rpartition("/")[2].removesuffix(".md").replace("%20", " ")
    column = (found["column"] or "").strip("\\ ")
    return Call(note, block.strip(), column, label.strip() or block.strip() or note, found["times"] or "1")


def calls_of(table: Table) -> Iterator[Call]:
    return (call_in(found) for row in table.rows for found in CALL.finditer(row.text))


def with_call_renamed(table: Table, before: str, after: str) -> Table:
    """The table, calling another by its new name."""

    def renamed(found: re.Match[str]) -> str:
        call = call_in(found)
        named = not call.block and call.note.casefold() == before.casefold()
        return found[0].replace(call.note, after, 1) if named else found[0]

    if before == after or not any(calls_of(table)):
        return table
    return table.but(rows=[row.but(text=CALL.sub(renamed, row.text)) for row in table.rows])


class Shelf(Mapping[str, Table]):
    """The tables that someone may roll, by ref. Calls also reach the `hidden` ones, but never name them."""

    def __init__(
        self, tables: Mapping[str, Table], hidden: Iterable[Table] = (), built_in: Iterable[Table] = ()
    ) -> None:
        self._built_in = tuple(built_in)
        self._tables = tables
        self._hidden = tuple(hidden)

    @classmethod
    def of(cls, tables: Mapping[str, Table] | None) -> Shelf:
        return tables if isinstance(tables, Shelf) else cls(tables or {})

    def __getitem__(self, ref: str) -> Table:
        return self._tables[ref]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)

    @cached_property
    def _index(self) -> dict[str, list[Table]]:
        index = defaultdict(list)
        for table in (*self.values(), *self._hidden, *self._built_in):
            index[table.name.casefold()].append(table)
            if table.block:
                index[f"^{table.block.casefold()}"].append(table)
        return dict(index)

    def called(self, call: Call, caller: Table | None = None) -> Table | None:
        if not call.block:
            return next(iter(self._index.get(call.note.casefold(), ())), None)
        tables = self._index.get(f"^{call.block.casefold()}") or self._index.get(call.block.casefold(), [])

        def fit(table: Table) -> tuple[bool, ...]:
            return (
                table.note.casefold() == call.note.casefold(),
                bool(caller and table.note == caller.note),
                table.name.casefold().endswith(call.column.casefold()),
            )

        return max(tables, key=fit, default=None)

    def name_of(self, table: Table) -> str:
        return _("another table") if any(table is hidden for hidden in self._hidden) else table.name

    def missing(self, table: Table) -> list[str]:
        """What the table calls that is not here."""
        return list(dict.fromkeys(call.label for call in calls_of(table) if not self.called(call, table)))

    def _follow(self, tables: Iterable[Table]) -> tuple[dict[int, Table], dict[int, list[int]]]:
        """Every table that these lead to, and which each one calls, both by identity."""
        seen = {id(table): table for table in tables}
        graph: dict[int, list[int]] = {}
        waiting = list(seen.values())
        while waiting:
            table = waiting.pop()
            called = [found for call in dict.fromkeys(calls_of(table)) if (found := self.called(call, table))]
            graph[id(table)] = [id(each) for each in called]
            for each in called:
                if id(each) not in seen:
                    seen[id(each)] = each
                    waiting.append(each)
        return seen, graph

    def reached_from(self, *tables: Table) -> list[Table]:
        """These tables, then all that they call."""
        return list(self._follow(tables)[0].values())

    def refuse_loops(self, *tables: Table) -> None:
        """Refuse if rolling any of these could come back to a table it had passed through."""
        seen, graph = self._follow(tables)
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as cycle:
            loop = " → ".join(self.name_of(seen[key]) for key in reversed(cycle.args[1]))
            raise Refusal(_("These tables call each other in a loop: {loop}.").format(loop=loop)) from None
