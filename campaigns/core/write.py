"""The one way to change a campaign: lock it, re-read, apply, save and log, in one transaction."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from threading import RLock
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import connection, transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from campaigns.core.audience import EVERYONE, NARRATORS, NOBODY, audience_of, covers
from campaigns.core.changes import Change, differences
from campaigns.core.kinds import THING_KINDS, events_saved, thing_saved
from campaigns.core.models import (
    CAST,
    LONGEST_NAME,
    SETUP,
    Campaign,
    Event,
    Mention,
    Seat,
    Thing,
    next_version,
)
from campaigns.core.prepared import insert, prepared, update
from campaigns.core.secrecy import named_in, public_part, told_of
from campaigns.core.viewer import Viewer
from campaigns.live.notices import announce_change
from rules.dice import Dice, TypedDice
from rules.errors import Refusal
from rules.records import Line, Record, Who
from rules.sheets import Character

THING_FIELDS = ("name", "status", "audience", "owner", "binned", "data")
CAMPAIGN = ""  # the ref under which changes to the campaign itself are recorded
LOG = "log"  # the topic that any new or changed event touches

# SQLite has one writer at a time, and threads that wait on its own lock sleep for far too long.
_sqlite_writer = RLock()


class Repeated(Exception):
    """This tap was carried out before."""

    def __init__(self, landing: str) -> None:
        self.landing = landing


def who(named: Thing | Seat | Character[Any]) -> Who:
    """A thing or seat, to be named in a line."""
    return Who(who=named.ref)


class Write:
    def __init__(self, viewer: Viewer, dice: Dice, secret: bool) -> None:
        self.viewer = viewer
        self.campaign = viewer.campaign
        self.dice = dice
        self.secret = secret  # the browser asked for any dice to be rolled in secret
        self.landing = ""  # where the browser goes next; "" to stay
        self._started_at = self.campaign.version
        self._things: dict[str, Thing] = {}
        self._changes: list[Change] = []
        self._events: list[Event] = []
        self._mentions: list[tuple[Event, Thing, bool]] = []
        self._dice_logged = 0

    def touch(self, *topics: str) -> int:
        """Move the campaign to a new version, at which these topics changed."""
        return self._stamp(*topics, *([SETUP] if CAST in topics else []))

    def _stamp(self, *topics: str) -> int:
        self.campaign.version = next_version(self.campaign.version)
        self.campaign.stamps.update(dict.fromkeys(topics, self.campaign.version))
        return self.campaign.version

    def know(self, thing: Thing) -> Thing:
        """Spare `log` a query for a thing that is already loaded."""
        return self._things.setdefault(thing.ref, thing)

    def create(self, kind: str, name: str, *, audience: str, undoable: bool = True, **fields: Any) -> Thing:
        """Undoing it moves the thing to the bin."""
        _check_name(name)
        self._check_room(kind)
        version = self._stamp(CAST, kind)
        thing = self.campaign.things.create(
            kind=kind, name=name, audience=audience, version=version, **fields
        )
        self.know(thing)
        if undoable:
            self._changes.append({"ref": thing.ref, "path": ["binned"], "before": True, "after": False})
        thing_saved.send(Thing, write=self, thing=thing, changed=frozenset(THING_FIELDS), before={})
        return thing

    def update(self, thing: Thing, *, undoable: bool = True, **fields: Any) -> None:
        """`thing` must have been read inside this write, and `data` must be a new object."""
        self._things[thing.ref] = thing
        if "name" in fields:
            _check_name(fields["name"])
        if "kind" in fields:
            self._check_room(fields["kind"])
        before = {name: getattr(thing, name) for name in fields}
        if changed := self._assign(thing, thing.ref, fields, undoable):
            thing.version = self._stamp(thing.kind, *([CAST] if changed != {"data"} else []))
            update(thing, *sorted(changed), "version")
            thing_saved.send(Thing, write=self, thing=thing, changed=changed, before=before)

    def _check_room(self, kind: str) -> None:
        most = THING_KINDS[kind].most if kind in THING_KINDS else None
        if most and self.campaign.things.filter(kind=kind).count() >= most:
            reason = _(
                "{kind}: a campaign holds {limit:,} at most. Put some in the bin, and erase them there."
            )
            raise Refusal(reason.format(kind=_(THING_KINDS[kind].label), limit=most))

    def update_campaign(self, *, undoable: bool = True, topic: str = CAST, **fields: Any) -> None:
        """Name a `topic` for a change that only its watchers show."""
        if changed := self._assign(self.campaign, CAMPAIGN, fields, undoable):
            self.touch(topic)
            self.campaign.save(update_fields=changed)

    def save_seat(self, seat: Seat) -> None:
        seat.save()
        self.touch(CAST)

    def save_event(self, event: Event, **fields: Any) -> None:
        """Change an event that is already in the log; open pages show it again."""
        for name, value in fields.items():
            setattr(event, name, value)
        event.version = self.touch(LOG)
        event.save(update_fields=[*fields, "version"])
        events_saved.send(Event, write=self, events=[event], created=False)

    def _assign(
        self, row: Thing | Campaign, ref: str, fields: dict[str, Any], undoable: bool
    ) -> frozenset[str]:
        before = {name: getattr(row, name) for name in fields}
        assert before.get("data", True) is not fields.get("data"), "data was changed in place"
        changes = [{"ref": ref, **change} for change in differences(before, fields)]
        for name, value in fields.items():
            setattr(row, name, value)
        if undoable:
            self._changes += changes
        return frozenset(change["path"][0] for change in changes)

    def log(
        self,
        kind: str,
        record: Record | Line,
        *,
        audience: str = EVERYONE,
        extra: dict[str, Any] | None = None,
    ) -> Event:
        """Append an event. It takes with it the changes made and the dice rolled since the last one.

        Whatever in the record tells of hidden things or NPCs' sheets goes to narrators only.
        """
        whole = Record(title=record) if isinstance(record, Line) else record
        rolled = len(self.dice.rolled) > self._dice_logged
        self._dice_logged = len(self.dice.rolled)
        if rolled and self.secret and audience == EVERYONE:
            audience = audience_of(NARRATORS, self.viewer.seat.ref)
        named = set(named_in(whole))
        things = self._load(named | told_of(whole))
        public = public_part(
            whole,
            hidden={thing.ref for thing in things if not covers(thing.audience, audience)},
            closed={thing.ref for thing in things if THING_KINDS[thing.kind].is_closed(thing)},
        )
        if public is None:
            public = whole
            audience = NARRATORS if audience == EVERYONE or NARRATORS in audience.split() else NOBODY
        event = self.append(kind, audience, record=public.stored(), extra=extra or {}, rolled=rolled)
        if public != whole:
            event.narrators_record = whole.stored()
        event.real_dice = rolled and isinstance(self.dice, TypedDice)
        openly = set(named_in(public))
        self._mentions += [(event, thing, thing.ref in openly) for thing in things if thing.ref in named]
        return event

    def append(self, kind: str, audience: str, **fields: Any) -> Event:
        """Append an event as it is given. Most callers want `log`."""
        self.campaign.last_event += 1
        event = Event(
            campaign=self.campaign,
            number=self.campaign.last_event,
            version=self.touch(LOG),
            kind=kind,
            actor=self.viewer.seat.ref,
            audience=audience,
            changes=self._changes,
            **fields,
        )
        event.undoable = bool(event.changes) or event.rolled
        self._changes = []
        self._events.append(event)
        return event

    def _load(self, refs: set[str]) -> list[Thing]:
        if missing := refs - self._things.keys() - {""}:
            for thing in self.campaign.things.filter(ref__in=missing):
                self.know(thing)
        return [self._things[ref] for ref in sorted(refs) if ref in self._things]

    def finish(self, key: str) -> None:
        self.dice.finish()
        campaign = self.campaign
        if campaign.version == self._started_at:
            return
        if self._changes or (key and not self._events):
            self.append("quiet", NOBODY)
        if self._events:
            self._events[0].key, self._events[0].landing = key, self.landing
            for event in self._events:
                insert(event)
            for event, thing, public in self._mentions:
                insert(Mention(event_id=event.pk, thing_id=thing.pk, public=public))
            events_saved.send(Event, write=self, events=self._events, created=True)
        campaign.previous_version = self._started_at
        update(campaign, "last_event", "version", "previous_version", "stamps")
        announce_change(campaign.pk)


def _check_name(name: str) -> None:
    if len(name) > LONGEST_NAME:
        raise Refusal(_("A name can have {limit} characters at most.").format(limit=LONGEST_NAME), "name")


def one_writer() -> AbstractContextManager[Any]:
    """Take it round any transaction that writes, in a campaign or not."""
    return _sqlite_writer if connection.vendor == "sqlite" else nullcontext()


@prepared
def _locked(campaign_id: int) -> QuerySet[Campaign]:
    return Campaign.objects.select_for_update().filter(pk=campaign_id)


@prepared
def _taps(campaign_id: int, actor: str, key: str) -> QuerySet[Event, tuple[str]]:
    taps = Event.objects.filter(campaign_id=campaign_id, actor=actor, key=key).exclude(key="")
    return taps.values_list("landing")


@contextmanager
def writing(
    viewer: Viewer,
    *,
    key: str = "",
    dice: Dice | None = None,
    secret: bool = False,
    archived_too: bool = False,
) -> Iterator[Write]:
    """Read whatever is to be changed inside this block, through `write.viewer`.

    Someone who has no seat yet, such as a newcomer, writes with an unsaved one.
    """
    viewer.require_own_seat()
    with one_writer(), transaction.atomic():
        if not (campaign := next(iter(_locked(viewer.campaign.pk)), None)):
            raise Http404
        seat = viewer.seat
        if seat.pk and campaign.stamp() != viewer.campaign.stamp():
            held = {"person_id": seat.person_id, "role": seat.role, "left": seat.left}
            if not Seat.objects.filter(pk=seat.pk, **held).exists():
                raise PermissionDenied(_("Your place in this campaign has just changed. Reload the page."))
        if campaign.archived and not archived_too:
            raise PermissionDenied(_("This campaign is archived, so it can be read but not changed."))
        if key:
            for (landing,) in _taps(campaign.pk, seat.ref, key):
                raise Repeated(landing)
        write = Write(replace(viewer, campaign=campaign), dice or Dice(), secret)
        yield write
        write.finish(key)
