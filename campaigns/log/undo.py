"""The one undo, for every kind of change."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from campaigns.core.changes import Change, Overtaken, reverted
from campaigns.core.kinds import THING_KINDS
from campaigns.core.models import Campaign, Event, Thing
from campaigns.core.write import CAMPAIGN, Write
from campaigns.log.entries import may_undo
from rules.errors import Refusal
from rules.records import Line, Record


def undo(write: Write, event: Event) -> None:
    viewer = write.viewer
    if event.undone:
        raise Refusal(_("That has already been undone."))
    if not may_undo(viewer, event):
        raise PermissionDenied(_("You can undo your own changes, but not rolls or other people’s changes."))
    changes: dict[str, list[Change]] = {}
    for change in event.changes:
        changes.setdefault(change["ref"], []).append(change)
    things = {thing.ref: thing for thing in write.campaign.things.filter(ref__in=changes)}
    if changes.keys() - things.keys() - {CAMPAIGN}:
        raise Refusal(_("Something that this changed has been erased, so it cannot be undone."))
    if things and not any(map(viewer.may_edit, things.values())):
        raise PermissionDenied(_("That is no longer yours to change."))
    for ref, own in changes.items():
        if ref == CAMPAIGN:
            write.update_campaign(**_restored(write, write.campaign, own))
            _check_campaign(write)
        else:
            write.update(things[ref], **_restored(write, things[ref], own))
            _check(write, things[ref])
    write.save_event(event, undone=True)
    _set_struck(write, event, undoing=True)
    write.append(
        "undo",
        event.audience,
        record=_undo_record(event.record),
        narrators_record=event.narrators_record and _undo_record(event.narrators_record),
        extra={"undoes": event.number},
    )


def _set_struck(write: Write, event: Event, *, undoing: bool) -> None:
    """Undoing an undo brings back the event that it struck out, and so on down the chain."""
    while event.kind == "undo":
        undoing = not undoing
        event = write.campaign.events.get(number=event.extra["undoes"])
        write.save_event(event, undone=undoing)


def _undo_record(stored: dict[str, Any]) -> dict[str, Any]:
    title = Record.model_validate(stored).title
    if title.key in ("undone", "redone"):
        return Record(title=title.but(key="redone" if title.key == "undone" else "undone")).stored()
    return Record(title=Line(key="undone", args={"what": title})).stored()


def _restored(write: Write, row: Thing | Campaign, changes: list[Change]) -> dict[str, Any]:
    now = {change["path"][0]: getattr(row, change["path"][0]) for change in changes}
    try:
        fields: dict[str, Any] = reverted(now, changes)
    except Overtaken:
        raise _changed_since(write, row) from None
    return fields


def _check(write: Write, thing: Thing) -> None:
    try:
        THING_KINDS[thing.kind].check(write.campaign, thing)
    except Refusal:
        raise _changed_since(write, thing) from None


def _check_campaign(write: Write) -> None:
    game, data = write.campaign.game, write.campaign.data
    try:
        game.options.checked(data.get("options", {}))
        game.world.checked(data.get("world", {}))
    except Refusal:
        raise _changed_since(write, write.campaign) from None


def _changed_since(write: Write, row: Thing | Campaign) -> Refusal:
    if isinstance(row, Thing) and write.viewer.sees(row.audience):
        return Refusal(_("{name} has changed since then. Undo the later change first.").format(name=row.name))
    return Refusal(_("Things have changed since then. Undo the later change first."))
