import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from campaigns.core.viewer import Viewer
from campaigns.live.updates import Watching

MOST_UNSENT_BYTES = 4 * 2**20

# Why a socket closes. The browser reloads on the first, and reconnects on any other.
RIGHTS_CHANGED = 4403
TOO_SLOW = 4429


@dataclass(eq=False, slots=True)
class Listener:
    """One open page. There may be thousands, so it has a task only while it has something to send."""

    viewer: Viewer
    device: str
    watching: Watching
    language: str
    sent: dict[str, int] = field(default_factory=dict)  # a hash of each region's last HTML
    here: list[str] | None = None
    write: Callable[[str], Awaitable[None]] = field(init=False)
    close: Callable[[int], None] = field(init=False)
    outbox: list[str] = field(default_factory=list)
    unsent: int = 0
    sending: asyncio.Task[None] | None = None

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
            self.outbox.append(text)
            self.sending = self.sending or asyncio.create_task(self._send_all())

    async def _send_all(self) -> None:
        with suppress(OSError):
            while self.outbox:
                await self.write(self.outbox[0])
                self.unsent -= len(self.outbox.pop(0))
            self.sending = None
