"""The few threads that run views.

Unlike a ThreadPoolExecutor's, they do not hold up Ctrl-C, and the one that worked last works next, so a quiet
server keeps one warm database connection instead of several cold ones.
"""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from django.db import connections

Job = tuple[Callable[[], Any], "asyncio.Future[Any]"]
Inbox = SimpleQueue[Job | None]


class Workers:
    def __init__(self, most: int) -> None:
        self._most = most
        self._lock = threading.Lock()
        self._threads: dict[threading.Thread, Inbox] = {}
        self._idle: list[Inbox] = []
        self._waiting: deque[Job] = deque()

    def run[T](self, work: Callable[[], T]) -> asyncio.Future[T]:
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        with self._lock:
            if not self._idle and len(self._threads) < self._most:
                self._hire()
            if self._idle:
                self._idle.pop().put((work, future))
            else:
                self._waiting.append((work, future))
        return future

    def busy(self) -> bool:
        return len(self._idle) < len(self._threads)

    def stop(self) -> None:
        """Let each thread finish and close its database connection."""
        for inbox in self._threads.values():
            inbox.put(None)
        for thread in self._threads:
            thread.join()

    def _hire(self) -> None:
        inbox = Inbox()
        thread = threading.Thread(target=self._work, args=(inbox,), name="view", daemon=True)
        thread.start()
        self._threads[thread] = inbox
        self._idle.append(inbox)

    def _work(self, inbox: Inbox) -> None:
        job = inbox.get()
        while job:
            job = self._do(job, inbox) or inbox.get()
        connections.close_all()

    def _do(self, job: Job, inbox: Inbox) -> Job | None:
        """Do one job and return the next, if one is waiting."""
        work, future = job
        try:
            settle, outcome = future.set_result, work()
        except Exception as error:
            settle, outcome = future.set_exception, error
        # Become idle before answering, or the very next request would start another thread.
        with self._lock:
            following = self._waiting.popleft() if self._waiting else None
            if following is None:
                self._idle.append(inbox)
        with suppress(RuntimeError):  # The loop has closed.
            future.get_loop().call_soon_threadsafe(lambda: future.done() or settle(outcome))
        return following
