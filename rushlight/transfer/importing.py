"""Makes a new campaign from a zip: rows are checked outside the lock, and saved unseen in short batches."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import DataError, IntegrityError
from django.http import Http404
from django.utils.translation import gettext as _

from campaigns.core.audience import NOBODY
from campaigns.core.kinds import THING_KINDS
from campaigns.core.models import CAST, next_version
from campaigns.core.viewer import Viewer
from campaigns.core.write import LOG, Write, one_writer
from campaigns.journal.history import revision_for
from campaigns.journal.indexing import index_new
from campaigns.journal.pages import PAGE
from campaigns.models import Campaign, Event, Link, Mention, Name, Person, Revision, Role, Seat, Thing
from campaigns.pictures import files
from campaigns.pictures.decoding import SIZES
from campaigns.pictures.picture import PICTURE
from campaigns.search.indexing import index_events, index_things
from campaigns.seats.membership import writing_unseated
from rules.errors import Refusal
from rushlight.archives import MEGABYTE, Archive
from rushlight.transfer import audiences, checks, format, staging
from rushlight.transfer.documents import blaming
from rushlight.transfer.reading import Reader
from rushlight.transfer.seating import OWNERS_SEAT, WAITING, seat_person


def import_campaign(
    source: Path | IO[bytes],
    person: Person | None,
    *,
    progress: Callable[[int], None] = lambda percent: None,
    publishing: Callable[[Campaign], None] = lambda campaign: None,
) -> Campaign:
    """The person takes a narrator's seat. With none, it waits for the server's first owner.

    `progress` is called outside any transaction, and `publishing` inside the last.
    """
    with Archive(source, format.LIMITS) as archive:
        reader = Reader(archive, progress)
        campaign = Campaign(**dict(reader.manifest.campaign))
        with blaming(format.MANIFEST):
            campaign.data = checks.campaign_data(campaign)
        campaign.data[staging.IMPORTING] = True
        staging.sweep()
        try:
            with one_writer():
                campaign.save()
            return Import(reader, campaign).run(person, publishing)
        except BaseException as error:
            if campaign.pk:
                staging.discard(campaign)
            if isinstance(error, Http404):  # which is how a write finds that its campaign has gone
                raise _cleared_away() from error
            if isinstance(error, DataError | IntegrityError | OverflowError):
                raise Refusal(_("That file holds a value that the database cannot store.")) from error
            raise


def _cleared_away() -> Refusal:
    return Refusal(_("The import stood still for too long, and was cleared away. Try it again."))


class Import:
    def __init__(self, reader: Reader, campaign: Campaign) -> None:
        self.reader, self.campaign = reader, campaign
        self.seats: dict[str, Seat] = {}
        self.ids: dict[str, int] = {}  # of things, by ref
        self.pages: set[str] = set()
        self.numbers: set[int] = set()
        self.last_number = 0
        self.private: set[str] = set()  # the keys of those who have something private in the file
        self.picture_bytes = 0

    def run(self, person: Person | None, publishing: Callable[[Campaign], None]) -> Campaign:
        self._add_seats()
        self._add_things()
        for revisions in self.reader.batches(format.REVISIONS, format.RevisionRow, self._revision):
            with self._writing():
                Revision.objects.bulk_create(revisions)
        for names in self.reader.batches(format.NAMES, format.NameRow, self._name):
            with self._writing():
                Name.objects.bulk_create(names)
        self._tie_links()
        self._add_events()
        with self._writing() as write:
            self._publish(write, person)
            publishing(write.campaign)
        return write.campaign

    @contextmanager
    def _writing(self) -> Iterator[Write]:
        with writing_unseated(self.campaign, archived_too=True) as write:
            if not write.campaign.data[staging.IMPORTING]:
                raise _cleared_away()
            write.touch()
            yield write

    def _audience(self, audience: str) -> str:
        if audiences.PRIVATE in audience:
            self.private.update(audience.split())
        return self._incoming(audience)

    def _id_of(self, ref: str, *, page: bool = False) -> int:
        if ref not in (self.pages if page else self.ids):
            raise Refusal(_("It belongs to “{ref}”, which is not in the file.").format(ref=ref))
        return self.ids[ref]

    def _unique(self, ref: str) -> None:
        if ref in self.ids or ref in self.seats:
            raise Refusal(_("The ref “{ref}” is used twice.").format(ref=ref))

    def _seat(self, row: format.SeatRow) -> Seat:
        self._unique(row.ref)
        return self.seats.setdefault(row.ref, Seat(campaign=self.campaign, **dict(row)))

    def _add_seats(self) -> None:
        for seats in self.reader.batches(format.SEATS, format.SeatRow, self._seat):
            with self._writing():
                Seat.objects.bulk_create(seats)
        narrator = self.seats.get(self.reader.manifest.narrator)
        if not narrator or narrator.role != Role.NARRATOR:
            raise Refusal(_("That file has no narrator’s seat for you to take."))
        self.narrator = narrator
        self._incoming = audiences.incoming(self.seats)

    def _thing(self, row: format.ThingRow) -> Thing:
        self._unique(row.ref)
        thing = Thing(campaign=self.campaign, **dict(row) | {"audience": self._audience(row.audience)})
        checks.check_thing(self.campaign, thing)
        self.ids[row.ref] = 0  # until it is saved
        if thing.kind == PAGE:
            self.pages.add(row.ref)
        return thing

    def _add_things(self) -> None:
        for things in self.reader.batches(format.THINGS, format.ThingRow, self._thing):
            with ExitStack() as on_failure:
                for thing in things:
                    if thing.kind == PICTURE and thing.ref not in self.reader.manifest.lost_pictures:
                        self._store_picture(thing, on_failure)
                with self._writing() as write:
                    for thing in things:
                        thing.version = write.touch()
                    Thing.objects.bulk_create(things)
                    index_new(write, things, revisions=False)
                    index_things(write.campaign, things)
            self.ids |= {thing.ref: thing.pk for thing in things}

    def _store_picture(self, thing: Thing, on_failure: ExitStack) -> None:
        names = {size: format.picture_file(thing.ref, size) for size in SIZES}
        used = sum(map(self.reader.archive.size, names.values()))
        self.picture_bytes += used
        if self.picture_bytes > settings.PICTURE_QUOTA_MB * MEGABYTE:
            reason = _("Its pictures are over this server’s limit of {limit} MB for one campaign.")
            raise Refusal(reason.format(limit=settings.PICTURE_QUOTA_MB))
        contents, sides = {}, {}
        for size, name in names.items():
            contents[size] = self.reader.archive.read(name)
            with blaming(name):
                sides[size] = checks.check_picture(contents[size], size)
        thing.data |= {"width": sides["full"][0], "height": sides["full"][1], "bytes": used}
        on_failure.enter_context(files.stored(self.campaign, thing.ref, contents))
        contents.clear()  # or the whole batch's would stay in memory
        with self._writing():  # Pictures are slow, and a sweep must see that the import is alive.
            pass
        self.reader.tell()

    def _revision(self, row: format.RevisionRow) -> Revision:
        page = Thing(
            pk=self._id_of(row.page, page=True),
            kind=PAGE,
            name=row.name,
            status=row.status,
            audience=self._audience(row.audience),
            data=row.data,
        )
        checks.check_thing(self.campaign, page)
        revision = revision_for(page, row.author)
        revision.ref, revision.at = row.ref, row.at
        return revision

    def _name(self, row: format.NameRow) -> Name:
        fields = {"key": row.key, "rank": Name.Rank.FORMER, "audience": self._audience(row.audience)}
        return Name(campaign=self.campaign, thing_id=self._id_of(row.thing), **fields)

    def _link(self, row: format.LinkRow) -> Link:
        target = self._id_of(row.target) if row.target else None
        return Link(
            page_id=self._id_of(row.page, page=True), key=row.key, author=row.author, target_id=target
        )

    def _tie_links(self) -> None:
        """Links come from their pages' text. The file adds only who wrote them and what they follow."""
        for batch in self.reader.batches(format.LINKS, format.LinkRow, self._link):
            told = {(link.page_id, link.key): link for link in batch}
            made = Link.objects.filter(page__in={link.page_id for link in batch})
            for id, page, key in made.values_list("pk", "page", "key"):
                if (page, key) in told:
                    told[page, key].pk = id
            with self._writing():
                Link.objects.bulk_update([link for link in told.values() if link.pk], ["author", "target"])

    def _event(self, row: format.EventRow, proof: checks.Proofreader) -> tuple[Event, list[Mention]]:
        if not self.last_number < row.number <= self.campaign.last_event:
            raise Refusal(_("Events must be in order of number, up to the manifest’s last_event."))
        if row.kind == "undo" and row.extra.get("undoes") not in self.numbers:
            raise Refusal(_("It undoes an event that does not come before it."))
        self.last_number = row.number
        self.numbers.add(row.number)
        event = Event(campaign_id=self.campaign.pk, version=next_version(), **vars(row))
        event.undoable &= checks.check_changes(row.changes)
        event.audience = self._audience(row.audience)
        event.changes = audiences.translated(row.changes, self._audience)
        public = proof.named(event, row.record) if row.record or event.audience != NOBODY else set()
        whole = proof.named(event, row.narrators_record) if row.narrators_record else public
        named = () if row.kind == "undo" else sorted(whole)
        return event, [Mention(event=event, thing_id=self.ids[ref], public=ref in public) for ref in named]

    def _add_events(self) -> None:
        proof = checks.Proofreader(Viewer(self.campaign, self.narrator), self.ids)
        for batch in self.reader.batches(format.EVENTS, format.EventRow, lambda row: self._event(row, proof)):
            with self._writing() as write:
                events = Event.objects.bulk_create([event for event, _mentions in batch])
                Mention.objects.bulk_create([mention for _event, mentions in batch for mention in mentions])
                index_events(write.campaign, events)

    def _publish(self, write: Write, person: Person | None) -> None:
        data = {key: value for key, value in write.campaign.data.items() if key != staging.IMPORTING}
        data[WAITING] = [ref for ref in self.seats if audiences.PRIVATE + ref in self.private]
        if not person:
            data[OWNERS_SEAT] = self.narrator.ref
        write.update_campaign(undoable=False, data=data)
        if person:
            seat_person(write, self.narrator, person)
        write.touch(CAST, LOG, *THING_KINDS)
