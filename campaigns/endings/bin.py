"""The bin, which holds every kind of thing."""

from collections.abc import Sequence

from django.db.models import Q
from django.http import Http404

from campaigns.core.audience import NARRATORS, audience_of
from campaigns.core.kinds import THING_KINDS
from campaigns.core.models import Thing
from campaigns.core.viewer import Viewer
from campaigns.core.write import Write, who
from campaigns.endings.erasing import erase_things
from rules.records import announce


def binned(viewer: Viewer, *refs: str) -> list[Thing]:
    """Newest first. A player's bin holds only what is theirs."""
    things = viewer.things(*THING_KINDS, binned=True).order_by("-version")
    if refs:
        things = things.filter(ref__in=refs)
    if not viewer.narrates:
        things = things.filter(Q(owner=viewer.seat.ref) | Q(audience=viewer.private_key))
    return [thing for thing in things if viewer.may_edit(thing)]


def one_binned(viewer: Viewer, ref: str) -> Thing:
    for thing in binned(viewer, ref):
        return thing
    raise Http404


def _is_private(viewer: Viewer, thing: Thing) -> bool:
    return thing.audience == viewer.private_key


def restore(write: Write, thing: Thing) -> None:
    private = _is_private(write.viewer, thing)
    write.update(thing, undoable=not private, binned=False)
    THING_KINDS[thing.kind].check(write.campaign, thing)
    if not private:
        write.log("bin.restored", announce("bin.restored", who=who(thing)), audience=thing.audience)


def erase(write: Write, things: Sequence[Thing]) -> None:
    erase_things(write, things)
    if count := sum(not _is_private(write.viewer, thing) for thing in things):
        told = audience_of(NARRATORS, write.viewer.seat.ref)
        write.log("bin.erased", announce("bin.erased", count=count), audience=told)
