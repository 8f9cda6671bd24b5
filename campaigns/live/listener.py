import asyncio
import json
from dataclasses import dataclass, field
from typing import Any

from campaigns.core.viewer import Viewer
from campaigns.live.updates import Watching

MOST_UNSENT_BYTES = 4 * 2**20

# Why a socket closes. The browser reloads on the first, and reconnects on any other.
RIGHTS_CHANGED = 4403
TOO_SLOW = 4429


@dataclass(eq=False)
class Listener:
    """One open page."""

    viewer: Viewer
    device: str
    watching: Watching
    language: str
    sent: dict[str, int] = field(default_factory=dict)  # a hash of each region's last HTML
    here: list[str] | None = None
    outbox: asyncio.Queue[str] = field(default_factory=asyncio.Queue)
    unsent: int = 0
    closing: asyncio.Future[int] | None = None

    @property
    def holder(self) -> tuple[str, str, str]:
        """The device, seat and role that must still hold for it to hear anything."""
        seat = self.viewer.behind or self.viewer.seat
        return self.device, seat.ref, seat.role

    def send(self, message: dict[str, Any]) -> None:
        text = json.dumps(message, ensure_ascii=False)
        if self.unsent > MOST_UNSENT_BYTES:
            self.close(TOO_SLOW)
        else:
            self.unsent += len(text)
            self.outbox.put_nowait(text)

    def close(self, code: int) -> None:
        if self.closing and not self.closing.done():
            self.closing.set_result(code)
