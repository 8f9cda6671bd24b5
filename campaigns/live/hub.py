"""One per process. When a campaign changes, it reads once and sends each listener what they may see."""

import asyncio
import logging
import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import Any

from django.db import DatabaseError, InterfaceError, connection

from campaigns.live import notices, presence
from campaigns.live.delivery import Messages, deliver, overdue
from campaigns.live.listener import RIGHTS_CHANGED, Listener

SENDING_SECONDS = 0.003
LULL_SECONDS = 0.002
MOST_LULLS = 4
SWEEP_SECONDS = 2
SWEEPS_PER_HEARTBEAT = 10
logger = logging.getLogger(__name__)


def _guarded[T](work: Callable[..., T], *args: Any) -> T | None:
    """A failure is made good by the next sweep."""
    try:
        return work(*args)
    except (DatabaseError, InterfaceError) as error:
        logger.warning("Live updates are waiting for the database: %s", error)
        connection.close()
    except Exception:
        logger.exception("A live update failed")
    return None


class Hub:
    def __init__(self) -> None:
        self.rooms: defaultdict[int, set[Listener]] = defaultdict(set)
        self.elsewhere: dict[int, set[str]] = {}
        self.due: set[int] = set()

    async def start(self, busy: Callable[[], bool]) -> None:
        """`busy` says whether a view is running."""
        self.loop, self.busy = asyncio.get_running_loop(), busy
        # One thread, so each listener's updates are made in order.
        self.reader = ThreadPoolExecutor(1, "live")
        # Newcomers have their own, so a crowd reconnecting does not hold up the dice.
        self.doorkeeper = ThreadPoolExecutor(1, "door")
        self.door = asyncio.Lock()
        self.knocked = 0.0
        self.stopping = threading.Event()
        self.sweeper = asyncio.create_task(self._sweep_for_ever())
        self.shared = connection.vendor == "postgresql"
        notices.local_listeners.append(self.changed)
        if self.shared:
            hooks = (self.changed, self._all_changed, self.stopping)
            threading.Thread(target=notices.listen, args=hooks, name="notices", daemon=True).start()

    async def stop(self) -> None:
        notices.local_listeners.remove(self.changed)
        self.stopping.set()
        self.sweeper.cancel()
        for pool in (self.reader, self.doorkeeper):
            pool.submit(lambda: connection.close())
            pool.shutdown(wait=False)

    def changed(self, campaign_id: int) -> None:
        """May be called from any thread."""
        if campaign_id in self.rooms and campaign_id not in self.due and not self.stopping.is_set():
            self.due.add(campaign_id)
            notices.deliveries[campaign_id] = self.reader.submit(_guarded, self._deliver, campaign_id)

    def _all_changed(self) -> None:
        for campaign_id in list(self.rooms):
            self.changed(campaign_id)

    def _deliver(self, campaign_id: int) -> None:
        self.due.discard(campaign_id)
        if listeners := list(self.rooms.get(campaign_id, ())):
            deliver(campaign_id, listeners, self._hand_over)

    def _hand_over(self, messages: Messages) -> None:
        """Pauses while the loop sends them, since it cannot run while this thread renders."""
        sent = threading.Event()
        self.loop.call_soon_threadsafe(self._post, messages, sent)
        sent.wait(SENDING_SECONDS)

    def _post(self, messages: Messages, sent: threading.Event) -> None:
        for listener, message in messages:
            if message is None:
                listener.close(RIGHTS_CHANGED)
            else:
                listener.send(message)
        self.loop.call_soon(self.loop.call_soon, sent.set)  # after the sockets' own turn

    async def at_the_door[T](self, work: Callable[..., T], *args: Any) -> T:
        """One newcomer at a time, after play and after the other arrivals.

        A tap on a new connection queues behind every socket that the loop has yet to accept, and the loop
        accepts slowly while a thread runs.
        """
        self.knocked = self.loop.time()
        async with self.door:
            for _lull in range(MOST_LULLS):
                if self.busy() or self.due or self.loop.time() < self.knocked + LULL_SECONDS:
                    await asyncio.sleep(LULL_SECONDS)
            return await self.loop.run_in_executor(self.doorkeeper, work, *args)

    def join(self, listener: Listener) -> None:
        campaign_id = listener.campaign_id
        self.rooms[campaign_id].add(listener)
        self.changed(campaign_id)
        self._tell_who_is_here(campaign_id)

    def leave(self, listener: Listener) -> None:
        campaign_id = listener.campaign_id
        self.rooms[campaign_id].discard(listener)
        if self.rooms[campaign_id]:
            self._tell_who_is_here(campaign_id)
        else:
            del self.rooms[campaign_id]
            notices.deliveries.pop(campaign_id, None)

    def _seats(self, campaign_id: int) -> set[str]:
        return {listener.holder.seat for listener in self.rooms[campaign_id]}

    def _tell_who_is_here(self, campaign_id: int) -> None:
        here = sorted(self._seats(campaign_id) | self.elsewhere.get(campaign_id, set()))
        for listener in self.rooms[campaign_id]:
            if listener.here != here:
                listener.here = here
                listener.send({"here": here})

    async def _sweep_for_ever(self) -> None:
        for sweep in count(1):
            await asyncio.sleep(SWEEP_SECONDS)
            if not (listeners := [listener for room in self.rooms.values() for listener in room]):
                continue
            await self._beat(sweep % SWEEPS_PER_HEARTBEAT)
            for campaign_id in await self._ask(overdue, listeners) or ():
                self.changed(campaign_id)
            if self.shared:
                here = {campaign_id: sorted(self._seats(campaign_id)) for campaign_id in self.rooms}
                self.elsewhere = await self._ask(presence.exchange, here) or {}
                for campaign_id in self.rooms:
                    self._tell_who_is_here(campaign_id)

    async def _beat(self, turn: int) -> None:
        """Rooms take turns, and give way in between: all the heartbeats at once would hold up the dice."""
        for campaign_id in [id for id in self.rooms if id % SWEEPS_PER_HEARTBEAT == turn]:
            for listener in list(self.rooms.get(campaign_id, ())):
                listener.send({})
            await asyncio.sleep(0.005)

    async def _ask[T](self, work: Callable[..., T], *args: Any) -> T | None:
        return await self.loop.run_in_executor(self.doorkeeper, _guarded, work, *args)


hub = Hub()
