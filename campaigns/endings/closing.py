"""A campaign is archived, or passes into other hands."""

from django.utils.translation import gettext as _

from campaigns.core.models import Role
from campaigns.core.write import Write
from campaigns.seats.membership import seat_in, set_role
from rules.errors import Refusal
from rules.records import announce


def set_archived(write: Write, archived: bool) -> None:
    if archived != write.campaign.archived:
        write.update_campaign(undoable=False, archived=archived)
        kind = "campaign.archived" if archived else "campaign.reopened"
        write.log(kind, announce(kind))


def hand_over(write: Write, to: str) -> None:
    """The narrator who hands it over stays on as a player."""
    own = seat_in(write.campaign, write.viewer.seat.ref)
    heir = write.campaign.seats.filter(ref=to, left=False, person__isnull=False).exclude(pk=own.pk).first()
    if not heir:
        raise Refusal(_("Choose someone who is at this table."), "to")
    set_role(write, heir, Role.NARRATOR)
    set_role(write, own, Role.PLAYER)
