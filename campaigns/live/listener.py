import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from campaigns.core.directory import seats_of
from campaigns.core.models import Campaign
from campaigns.core.viewer import Viewer
from campaigns.live.updates import Watching

MOST_UNSENT_BYTES = 4 * 2**20

# Why a socket closes. The browser reloads on the first, and reconnects on any other.
RIGHTS_CHANGED = 4403
TOO_SLOW = 4429


class Holder(NamedTuple):
    """What must still hold for a listener to hear anything."""

    device: str
    seat: str
    role: str


@dataclass(eq=False, slots=True)
class Listener:
    """One open page. There may be thousands, so it keeps no rows, and has a task only while it sends."""

    campaign_id: int
    holder: Holder
    private_key: str
    viewing_as: str
    watching: Watching
    language: str
    sent: dict[str, int] = field(default_factory=dict)  # a hash of each region's last HTML
    here: list[str] | None = None
    write: Callable[[str], Awaitable[None]] = field(init=False)
    close: Callable[[int], None] = field(init=False)
    outbox: list[str] = field(default_factory=list)
    unsent: int = 0
    sending: asyncio.Task[None] | None = None

    @classmethod
    def of(cls, viewer: Viewer, device: str, watching: Watching, language: str) -> Listener:
        seat, viewing_as = (viewer.behind, viewer.seat.ref) if viewer.behind else (viewer.seat, "")
        holder = Holder(device, seat.ref, seat.role)
        return cls(viewer.campaign.pk, holder, viewer.private_key, viewing_as, watching, language)

    def viewer_in(self, campaign: Campaign) -> Viewer | None:
        seat = seats_of(campaign).get(self.holder.seat)
        if not seat or seat.role != self.holder.role:
            return None
        return Viewer(campaign, seat, self.private_key).through(self.viewing_as)

    def send(self, message: dict[str, Any]) -> None:
        text = json.dumps(message, ensure_ascii=False)
        if self.unsent > MOST_UNSENT_BYTES:
            self.close(TOO_SLOW)
        else:
            self.unsent += len(text)
            self.outbox.append(text)
            self.sending = self.sending or asyncio.create_task(self._send_all())

    async def _send_all(self) -> None:
        with suppress(OSError):
            while self.outbox:
                await self.write(self.outbox[0])
                self.unsent -= len(self.outbox.pop(0))
            self.sending = None
