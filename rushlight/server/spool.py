"""Carries a streamed reply from the thread that makes it to the event loop that sends it.

A generator has to stay on one thread, where its database cursor lives, yet a slow download must not hold that
thread. So the thread writes at its own pace to a temporary file, and the loop reads at the browser's.
"""

import asyncio
import os
import threading
from collections.abc import Iterable
from tempfile import SpooledTemporaryFile

from django.conf import settings

CHUNK = 256 * 1024


def scratch_file() -> SpooledTemporaryFile[bytes]:
    """Memory for a little, then the data folder: the system's temporary folder may itself be in memory."""
    return SpooledTemporaryFile(CHUNK, dir=str(settings.DATA_FOLDER))


class Spool:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._file = scratch_file()
        self._lock = threading.Lock()
        self._changed = asyncio.Event()
        self._sent = 0
        self._ended = False

    def fill(self, chunks: Iterable[bytes]) -> None:
        """On the thread: write every chunk, or stop when the reader has gone."""
        try:
            for chunk in chunks:
                with self._lock:
                    if self._file.closed:
                        return
                    self._file.seek(0, os.SEEK_END)
                    self._file.write(chunk)
                if not self._changed.is_set():
                    self._loop.call_soon_threadsafe(self._changed.set)
        finally:
            self._ended = True
            self._loop.call_soon_threadsafe(self._changed.set)

    async def read(self) -> bytes:
        """On the loop: what has been written since the last read, or nothing at the end."""
        while True:
            self._changed.clear()
            ended = self._ended
            with self._lock:
                self._file.seek(self._sent)
                chunk = self._file.read(CHUNK)
            self._sent += len(chunk)
            if chunk or ended:
                return chunk
            await self._changed.wait()

    def close(self) -> None:
        with self._lock:
            self._file.close()
