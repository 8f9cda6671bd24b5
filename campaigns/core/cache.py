"""The one cache. Keys hold the audience and the version of what is shown, so nothing is ever invalidated.

Consult it only after authorisation, and read the version before the data it stands for.
"""

import sys
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

from cachetools import LRUCache

T = TypeVar("T")

MOST_BYTES = 16 * 2**20
_GUESS_FOR_OBJECTS = 16 * 2**10


def _size(value: Any) -> int:
    return (
        min(sys.getsizeof(value) + 400, MOST_BYTES) if isinstance(value, str | bytes) else _GUESS_FOR_OBJECTS
    )


_cache: LRUCache[Hashable, Any] = LRUCache(MOST_BYTES, _size)
_lock = Lock()


def recall(key: Hashable) -> Any:
    with _lock:
        return _cache.get(key)


def keep(key: Hashable, value: T) -> T:
    with _lock:
        _cache[key] = value
    return value


def cached(key: Hashable, make: Callable[[], T]) -> T:
    value: T | None = recall(key)
    return keep(key, make()) if value is None else value
