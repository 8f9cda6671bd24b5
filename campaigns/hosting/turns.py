from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore

from rules.errors import Refusal


class Turns:
    """Lets only so many requests at a slow task: each holds a server thread, and the dice need the rest."""

    def __init__(self, most: int) -> None:
        self._free = BoundedSemaphore(most)

    @contextmanager
    def take(self, busy: str, field: str = "") -> Iterator[None]:
        """With none free, it refuses at once, giving `busy` as the reason."""
        if not self._free.acquire(blocking=False):
            raise Refusal(busy, field)
        try:
            yield
        finally:
            self._free.release()
