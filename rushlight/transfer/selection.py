"""The rows of an export: all that a campaign holds, or all that one viewer may see."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from campaigns.core.audience import NOBODY
from campaigns.core.kinds import THING_KINDS
from campaigns.core.viewer import Viewer
from campaigns.core.write import CAMPAIGN
from campaigns.journal.pages import PAGE
from campaigns.models import Campaign, Link, Name, Revision, Role, Thing
from campaigns.pictures.picture import PICTURE
from campaigns.pictures.showing import may_see
from characters.storage import BOTH
from rushlight.transfer import audiences
from rushlight.transfer.format import EventRow, SeatRow, ThingRow
from rushlight.transfer.seating import OWNERS_SEAT, WAITING
from rushlight.transfer.staging import IMPORTING

Rows = Iterator[dict[str, Any]]

# Keys of a campaign's data: those that never leave this server, and the only ones that players get.
LOCAL = ("invites", IMPORTING, OWNERS_SEAT, WAITING)
OPEN = ("options", "world", "hide_odds")
CHUNK = 200


class Selection:
    """With no viewer it is complete. Read `things` before the rows that refer to them."""

    def __init__(self, campaign: Campaign, viewer: Viewer | None) -> None:
        self.campaign, self.viewer = campaign, viewer
        self.secrets = not viewer or viewer.narrates
        self.scope = "complete" if not viewer else "narrator" if viewer.narrates else "player"
        self.audience = audiences.outgoing(campaign)
        self.kinds: dict[str, str] = {}  # of the things taken, by ref
        self.last_event = campaign.last_event if self.secrets else 0

    @property
    def left_out(self) -> str:
        return {
            "complete": "",
            "narrator": _("It leaves out other people’s private notes, and whispers between players."),
            "player": _("It leaves out everything that was hidden from the person who made it."),
        }[self.scope]

    @property
    def narrator(self) -> str:
        if self.viewer and self.viewer.narrates:
            return self.viewer.seat.ref
        seats = list(self.campaign.seats.all())
        return min(seats, key=lambda seat: (seat.role != Role.NARRATOR, seat.left, not seat.person_id)).ref

    @property
    def data(self) -> dict[str, Any]:
        data = self.campaign.data
        return {key: data[key] for key in data if key not in LOCAL and (self.secrets or key in OPEN)}

    def _admitted(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        return rows.filter(self.viewer.seeing()) if self.viewer else rows

    def _seen(self, thing: Thing) -> dict[str, Any] | None:
        return THING_KINDS[thing.kind].seen(self.viewer, thing) if self.viewer else thing.data

    def _within_reach(self, thing: Thing) -> bool:
        """A player's bin holds only what is theirs."""
        viewer = self.viewer
        if not viewer:
            return thing.audience != NOBODY  # or it is part of a vault that is still coming in
        return viewer.sees(thing.audience) and (
            self.secrets or not thing.binned or thing.owner == viewer.seat.ref
        )

    def seats(self) -> Rows:
        yield from self.campaign.seats.values(*SeatRow.model_fields)

    def things(self) -> Rows:
        things = self.campaign.things.order_by("pk")
        figures = self._admitted(things.filter(kind__in=BOTH, binned=False))
        portraits = set(figures.values_list("data__portrait", flat=True))
        for thing in things.iterator(CHUNK):
            if self._within_reach(thing):
                data = self._seen(thing)
            elif self.viewer and thing.kind == PICTURE and not thing.binned:
                # Seen only in a page or as a portrait, where neither its name nor its pins show.
                shown = thing.ref in portraits or may_see(self.viewer, thing)
                thing.name, data = _("Picture"), {**thing.data, "pins": []} if shown else None
            else:
                continue
            if data is not None:
                self.kinds[thing.ref] = thing.kind
                row = {field: getattr(thing, field) for field in ThingRow.model_fields}
                yield row | {"audience": self.audience(thing.audience), "data": data}

    def revisions(self) -> Rows:
        revisions = self._admitted(Revision.objects.filter(page__campaign=self.campaign))
        last = None
        for each in revisions.annotate(of=F("page__ref")).order_by("page_id", "pk").iterator(CHUNK):
            # To a player, a save that changed only secret passages never happened.
            repeat, last = last == (each.of, each.open_digest), (each.of, each.open_digest)
            if each.of in self.kinds and (self.secrets or not repeat):
                yield {
                    **{field: getattr(each, field) for field in ("ref", "at", "author", "name", "status")},
                    "page": each.of,
                    "audience": self.audience(each.audience),
                    "data": self._seen(Thing(kind=PAGE, data=each.data)),
                }

    def names(self) -> Rows:
        names = self._admitted(Name.objects.filter(campaign=self.campaign, rank=Name.Rank.FORMER))
        rows = names.order_by("thing_id", "pk").values_list("thing__ref", "key", "audience")
        for ref, key, audience in rows.iterator():
            if ref in self.kinds:
                yield {"thing": ref, "key": key, "audience": self.audience(audience)}

    def links(self) -> Rows:
        links = Link.objects.filter(campaign=self.campaign, **({} if self.secrets else {"secret": False}))
        links = links.filter(Q(target__isnull=False) | Q(page__owner="") | ~Q(author=F("page__owner")))
        rows = links.order_by("page_id").values_list(
            "page__ref", "key", "author", "target__ref", "page__owner"
        )
        for page, own in groupby(rows.iterator(), itemgetter(0)):
            for _page, key, author, target, owner in sorted(own, key=itemgetter(1)):
                target = target if target in self.kinds else ""
                if page in self.kinds and (target or not owner or author != owner):
                    yield {"page": page, "key": key, "author": author, "target": target}

    def events(self) -> Rows:
        events = self._admitted(self.campaign.events.order_by("number"))
        for row in events.values(*EventRow.model_fields).iterator(CHUNK):
            self.last_event = max(self.last_event, row["number"])
            changed = {change["ref"] for change in row["changes"]} - {CAMPAIGN}
            if not self.secrets:
                row |= {"narrators_record": {}, "changes": [], "undoable": False}
            elif self.viewer and any(ref not in self.kinds for ref in changed):
                row |= {"changes": [], "undoable": False}  # they would tell of someone's private note
            yield row | {
                "audience": self.audience(row["audience"]),
                "changes": audiences.translated(row["changes"], self.audience),
            }
