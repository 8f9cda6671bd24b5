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
_KEY_BYTES = 600
_OBJECT_BYTES = 6 * 2**10  # about what a character's row or sheet takes


def _bytes_in(value: Any) -> int:
    if isinstance(value, list | tuple | dict):
        parts = value.values() if isinstance(value, dict) else value
        return sys.getsizeof(value) + sum(map(_bytes_in, parts))
    return sys.getsizeof(value) if isinstance(value, str | bytes | int | None) else _OBJECT_BYTES


def _size(value: Any) -> int:
    """Nothing counts for more than a quarter, or it would empty the cache by itself."""
    return min(_KEY_BYTES + _bytes_in(value), MOST_BYTES // 4)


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
