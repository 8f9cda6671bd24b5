"""A campaign's two invite links.

A token is the campaign's ref and a signature over a nonce kept in its data. So every campaign has links
from the start, a new nonce replaces one, and an export gives none away.
"""

from dataclasses import dataclass

from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns.core.audience import NARRATORS
from campaigns.core.models import Campaign, Role
from campaigns.core.refs import REF_LENGTH, new_ref
from campaigns.core.write import Write
from rules.records import announce

ROLES = (Role.PLAYER.value, Role.SPECTATOR.value)
CLOSED = "closed"


@dataclass(frozen=True)
class Invite:
    campaign: Campaign
    role: str

    @property
    def _nonce(self) -> str:
        return str(self.campaign.data.get("invites", {}).get(self.role, ""))

    @property
    def is_open(self) -> bool:
        return self._nonce != CLOSED

    @property
    def token(self) -> str:
        """Empty while the link is closed."""
        if not self.is_open or self.campaign.archived:
            return ""
        signed = f"{self.campaign.ref}:{self.role}:{self._nonce}"
        return (
            self.campaign.ref + salted_hmac("rushlight.invite", signed, algorithm="sha256").hexdigest()[:22]
        )


def campaign_of(token: str) -> Campaign | None:
    return Campaign.objects.filter(ref=token[:REF_LENGTH]).first()


def invite_to(campaign: Campaign, token: str) -> Invite | None:
    invites = (Invite(campaign, role) for role in ROLES)
    return next((each for each in invites if each.token and constant_time_compare(each.token, token)), None)


def replace_link(write: Write, role: str) -> None:
    _set_nonce(write, role, new_ref())
    write.log("invite.replaced", announce(f"invite.replaced.{role}"), audience=NARRATORS)


def close_link(write: Write, role: str) -> None:
    _set_nonce(write, role, CLOSED)
    write.log("invite.closed", announce(f"invite.closed.{role}"), audience=NARRATORS)


def _set_nonce(write: Write, role: str, nonce: str) -> None:
    data = write.campaign.data
    write.update_campaign(undoable=False, data={**data, "invites": {**data.get("invites", {}), role: nonce}})
