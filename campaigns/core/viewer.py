"""Who is looking, and so what they may see. Every query for things or events starts here."""

from collections import ChainMap
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.http import Http404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaigns.core.audience import NARRATORS, admits, admitting, admitting_both
from campaigns.core.directory import listings, seats_of
from campaigns.core.kinds import SITE_WORDS, THING_KINDS
from campaigns.core.models import Campaign, Event, Role, Seat, Thing
from campaigns.core.prepared import prepared
from rules.phrasing import phrase
from rules.records import Line

# In an address, "<campaign>~<seat>" lets a narrator look through another seat's eyes.
VIEW_AS = "~"
# "<campaign>~display" lets anyone at the table look through a spectator's, for a shared screen.
DISPLAY = "display"
_RANKS = {role: rank for rank, role in enumerate(Role.values)}


@lru_cache(maxsize=4096)
def _reverse(route: str, args: tuple[object, ...]) -> str:
    return reverse(route, args=args)


@prepared
def _thing(campaign_id: int, ref: str) -> QuerySet[Thing]:
    return Thing.objects.filter(campaign_id=campaign_id, ref=ref)


@prepared
def _some(
    campaign_id: int, kind: str, *keys: str, own: int, statuses: tuple[str, ...], order: str, most: int
) -> QuerySet[Thing]:
    things = Thing.objects.filter(
        *admitting_both(keys, own), campaign_id=campaign_id, kind=kind, binned=False
    )
    return (things.filter(status__in=statuses) if statuses else things).order_by(order)[:most]


@dataclass(frozen=True)
class Viewer:
    campaign: Campaign
    seat: Seat
    private_key: str = ""
    behind: Seat | None = None  # the narrator who is viewing as `seat`

    @classmethod
    def at(cls, seat: Seat) -> Viewer:
        return cls(seat.campaign, seat, seat.person.private_key if seat.person else "")

    @property
    def narrates(self) -> bool:
        return self.seat.role == Role.NARRATOR

    @property
    def plays(self) -> bool:
        return self.seat.role != Role.SPECTATOR

    @property
    def may_write(self) -> bool:
        return self.plays and not self.behind and not self.campaign.archived

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(filter(None, (self.seat.ref, self.private_key, NARRATORS if self.narrates else "")))

    @cached_property
    def keys_behind(self) -> frozenset[str]:
        """Viewing as someone shows nothing that the narrator could not read anyway, such as a whisper."""
        return frozenset((self.behind.ref, NARRATORS)) if self.behind else frozenset()

    @cached_property
    def address(self) -> str:
        return f"{self.campaign.ref}{VIEW_AS}{self.seat.ref}" if self.behind else self.campaign.ref

    @property
    def on_display(self) -> Viewer:
        """A spectator who holds no one's keys."""
        nobody = Seat(campaign=self.campaign, ref=DISPLAY, name=_("a spectator"), role=Role.SPECTATOR)
        return Viewer(self.campaign, nobody, behind=self.behind or self.seat)

    def through(self, other: str) -> Viewer | None:
        """Looking through the eyes of the seat `other`, if one is named. None if that is not allowed."""
        if not other:
            return self
        if other == DISPLAY:
            return self.on_display
        if self.narrates and (target := self.seats.get(other)) and not target.left:
            return Viewer(self.campaign, target, behind=self.seat)
        return None

    @cached_property
    def rights(self) -> Hashable:
        """For cache keys: HTML that depends on the role, and on no one seat."""
        return self.address, self.seat.role, self.may_write, get_language()

    @cached_property
    def identity(self) -> Hashable:
        """For cache keys: HTML made for this viewer alone."""
        return self.rights, self.keys, self.keys_behind

    @property
    def context(self) -> dict[str, object]:
        """What every template inside a campaign is given."""
        return {"viewer": self, "campaign": self.campaign, "game": self.campaign.game}

    def html(self, template: str, **context: object) -> str:
        """The request stays out of it, so that no CSRF token can reach cached or pushed HTML."""
        return render_to_string(template, {**self.context, **context})

    def link(self, route: str, *args: object) -> str:
        return _reverse(route, (self.address, *args))

    def is_at_least(self, role: str) -> bool:
        return _RANKS[self.seat.role] >= _RANKS[role]

    def require(self, role: str) -> None:
        if not self.is_at_least(role):
            narrator = _(self.campaign.game.narrator_title)
            if role == Role.NARRATOR:
                raise PermissionDenied(_("Only the {narrator} can do that.").format(narrator=narrator))
            raise PermissionDenied(_("Spectators can watch, but not change anything."))

    def sees(self, audience: str) -> bool:
        return admits(audience, self.keys) and (not self.behind or admits(audience, self.keys_behind))

    def seeing(self, field: str = "audience") -> Q:
        """`sees`, as a filter."""
        own = admitting(self.keys, field)
        return own & admitting(self.keys_behind, field) if self.behind else own

    def require_own_seat(self) -> None:
        if self.behind:
            reason = _("You are only viewing as {name}, so nothing can be changed.")
            raise PermissionDenied(reason.format(name=self.seat.name))

    def things(self, *kinds: str, binned: bool = False) -> QuerySet[Thing]:
        things = Thing.objects.filter(self.seeing(), campaign_id=self.campaign.pk, binned=binned)
        return things.filter(kind__in=kinds) if kinds else things

    def some(self, kind: str, *statuses: str, most: int, newest: bool = False) -> list[Thing]:
        """The first few of `things`, in a quarter of the time."""
        shape = {
            "own": len(self.keys),
            "statuses": statuses,
            "order": "-pk" if newest else "pk",
            "most": most,
        }
        return _some(self.campaign.pk, kind, *self.keys, *self.keys_behind, **shape)

    def find(self, ref: str, *kinds: str, binned: bool = False) -> Thing | None:
        """A hidden thing looks the same as none."""
        for thing in _thing(self.campaign.pk, ref):
            if self.sees(thing.audience) and thing.binned == binned and (not kinds or thing.kind in kinds):
                return thing
        return None

    def thing(self, ref: str, *kinds: str, binned: bool = False) -> Thing:
        if thing := self.find(ref, *kinds, binned=binned):
            return thing
        raise Http404

    def may_edit(self, thing: Thing) -> bool:
        return self.plays and self.sees(thing.audience) and THING_KINDS[thing.kind].may_edit(self, thing)

    def editable(self, ref: str, *kinds: str, binned: bool = False) -> Thing:
        thing = self.thing(ref, *kinds, binned=binned)
        if not self.may_edit(thing):
            raise PermissionDenied(_("“{name}” is not yours to change.").format(name=thing.name))
        return thing

    def sees_inside(self, thing: Thing) -> bool:
        return self.sees(thing.audience) and (self.narrates or not THING_KINDS[thing.kind].is_closed(thing))

    def events(self) -> QuerySet[Event]:
        return Event.objects.filter(self.seeing(), campaign_id=self.campaign.pk)

    @cached_property
    def seats(self) -> Mapping[str, Seat]:
        return seats_of(self.campaign)

    @property
    def members(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.left]

    @cached_property
    def named(self) -> set[str]:
        """The things whose names it has been asked for, and so on which its HTML depends."""
        return set()

    def name_of(self, ref: str) -> str:
        """The name of a seat or thing, if this viewer may know it."""
        if ref in self.seats:
            return self.seats[ref].name or _("Someone")
        self.named.add(ref)
        listing = listings(self.campaign, [ref])[ref] if ref else None
        return listing.name if listing and self.sees(listing.audience) else _("Someone")

    @cached_property
    def words(self) -> Mapping[str, str]:
        return ChainMap(self.campaign.game.all_words, SITE_WORDS)  # type: ignore[arg-type]

    def phrase(self, line: Line) -> str:
        return phrase(line, self.words, self.name_of)


def seated(device: str) -> QuerySet[Seat]:
    """The seats that a browser's session holds."""
    return Seat.objects.filter(left=False, person__devices=device, person__devices__expire_date__gt=Now())


@prepared
def _seat(device: str, campaign: str) -> QuerySet[Seat]:
    return seated(device).filter(campaign__ref=campaign).select_related("campaign", "person").order_by()


def find_viewer(device: str, address: str) -> Viewer | None:
    ref, _mark, other = address.partition(VIEW_AS)
    for seat in _seat(device, ref):
        return Viewer.at(seat).through(other)
    return None
