"""Taking things and messages out of the database for good."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import ForeignObjectRel, Q
from django.utils.translation import gettext as _

from campaigns.core.kinds import thing_erased
from campaigns.core.models import CAST, Campaign, Event, Thing
from campaigns.core.write import LOG, Write
from campaigns.live.notices import announce_change
from campaigns.log.entries import may_redact
from rules.records import Record, Who, announce

BATCH = 100
REWRITTEN = ("changes", "undoable", "record", "narrators_record")


def erase_things(write: Write, things: Sequence[Thing]) -> None:
    """The log keeps its entries, which no longer name these things and cannot bring them back."""
    for start in range(0, len(things), BATCH):
        batch = things[start : start + BATCH]
        _forget_changes(write.campaign, {thing.ref for thing in batch})
        for thing in batch:
            thing_erased.send(Thing, campaign=write.campaign, thing=thing)
            Thing.objects.filter(pk=thing.pk).delete()  # before the next, which may share its portrait
    if things:
        write.touch(CAST, LOG, *{thing.kind for thing in things})


def _forget_changes(campaign: Campaign, refs: set[str]) -> None:
    """Events hold before and after values for undo, which are a copy of what a thing held."""
    likely = campaign.events.filter(Q(*(("changes__icontains", ref) for ref in refs), _connector=Q.OR))
    touched = []
    for event in likely.only("campaign", *REWRITTEN):
        others = [change for change in event.changes if change["ref"] not in refs]
        if len(others) < len(event.changes):
            renamed = (each for each in event.changes if each["ref"] in refs and each["path"] == ["name"])
            names = [change[side] for change in renamed for side in ("before", "after")]
            event.record = _unnamed(event.record, names)
            event.narrators_record = _unnamed(event.narrators_record, names)
            event.changes, event.undoable = others, False
            touched.append(event)
    Event.objects.bulk_update(touched, REWRITTEN, BATCH)


def _unnamed(line: dict[str, Any], names: list[str]) -> dict[str, Any]:
    """A record tells of a former name as text, where every other is a ref."""
    nobody = Who(who="").stored()
    return {
        key: _unnamed(value, names)
        if isinstance(value, dict)
        else nobody
        if key == "before" and value in names
        else value
        for key, value in line.items()
    }


def redact(write: Write, event: Event) -> None:
    if not may_redact(write.viewer, event):
        raise PermissionDenied(_("You can erase only your own messages."))
    write.save_event(event, record=Record(title=announce("redacted")).stored(), narrators_record={}, extra={})


def delete_campaign(write: Write) -> None:
    """Make no other change in this write: there will be no campaign to save it in."""
    for thing in write.campaign.things.iterator():
        thing_erased.send(Thing, campaign=write.campaign, thing=thing)
    _delete_log(write.campaign)
    Campaign.objects.filter(pk=write.campaign.pk).delete()
    announce_change(write.campaign.pk)


def _delete_log(campaign: Campaign) -> None:
    """Django's cascade would load every event first, and hold up other campaigns' writes meanwhile."""
    for relation in Event._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel):
            rows = relation.field.model._base_manager
            rows.filter(**{f"{relation.field.name}__campaign": campaign}).delete()
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {Event._meta.db_table} WHERE campaign_id = %s", [campaign.pk])
