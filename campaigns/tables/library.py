"""A person's own tables, and copying between them and a campaign."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.accounts.locking import locking
from campaigns.accounts.models import Person
from campaigns.tables.models import LibraryTable
from campaigns.tables.storage import check_together
from rules.tables.calls import Shelf, with_call_renamed
from rules.tables.reading.drafts import unused
from rules.tables.table import Table

MOST_BINNED = 20


def library_of(person: Person) -> Shelf:
    tables = {row.ref: row.table for row in person.library_tables.filter(binned=None)}
    return Shelf(dict(sorted(tables.items(), key=lambda pair: pair[1].name.casefold())))


@contextmanager
def changing(person: Person) -> Iterator[Shelf]:
    """The library, locked until the block ends."""
    with locking(person.pk):
        yield library_of(person)


def keep(person: Person, tables: Sequence[Table]) -> None:
    """Tables already there are skipped, so a retry adds nothing."""
    with changing(person) as library:
        new = [table for table in tables if table not in library.values()]
        rows = [LibraryTable(person=person, data=table.stored()) for table in new]
        check_together({**library, **{row.ref: table for row, table in zip(rows, new, strict=True)}}, new)
        LibraryTable.objects.bulk_create(rows)


def rewrite(person: Person, library: Shelf, ref: str, table: Table) -> None:
    """Call it inside `changing`."""
    tables = {
        key: with_call_renamed(each, library[ref].name, table.name)
        for key, each in {**library, ref: table}.items()
    }
    check_together(tables, [tables[ref]])
    for key, each in tables.items():
        if each != library[key]:
            person.library_tables.filter(ref=key).update(data=each.stored())


def bin_of(person: Person) -> QuerySet[LibraryTable]:
    """Newest first."""
    return person.library_tables.exclude(binned=None).order_by("-binned", "-pk")


def put_in_bin(person: Person, ref: str) -> None:
    with locking(person.pk):
        row = get_object_or_404(person.library_tables, ref=ref)
        row.binned = timezone.now()
        row.save(update_fields=["binned"])
        oldest = list(bin_of(person).values_list("pk", flat=True)[MOST_BINNED:])
        LibraryTable.objects.filter(pk__in=oldest).delete()


def restore(person: Person, ref: str) -> None:
    """If another table has taken its name, it is given a number."""
    with changing(person) as library:
        row = get_object_or_404(person.library_tables, ref=ref)
        if row.binned:
            table = row.table.but(name=unused(row.table.name, [each.name for each in library.values()]))
            check_together({**library, ref: table}, [table])
            row.data, row.binned = table.stored(), None
            row.save()


def copies(tables: Sequence[Table], source: Shelf, target: Mapping[str, Table]) -> list[Table]:
    """These tables and all that they call, apart from any the target has already, under names it lacks."""
    wanted = [table.but(replaces="") for table in source.reached_from(*tables)]
    held = [table.but(replaces="") for table in target.values()]
    new = [table for table in wanted if table not in held]
    taken = [table.name for table in held]
    for index in range(len(new)):
        before = new[index].name
        others = [table.name for table in new[index + 1 :]]
        taken.append(name := unused(before, [*taken, *others]))
        if name != before:
            new[index] = new[index].but(name=name)
            new = [with_call_renamed(table, before, name) for table in new]
    return new
