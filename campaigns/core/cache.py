"""The one cache. Keys hold the audience and the version of what is shown, so nothing is ever invalidated.

Consult it only after authorisation, and read the version before the data it stands for.
"""

import sys
import zlib
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any

from cachetools import LRUCache
from django.db.models import Model

MOST_BYTES = 16 * 2**20
_KEY_BYTES = 600
_ROW_BYTES = 1000
_DATA_BYTES = 6000  # about what a character takes, as a row or as a sheet
_WORTH_PACKING = 2000


class _Packed(bytes):
    """Long HTML takes a tenth of the room, and unpacks a hundred times sooner than it renders."""


def _bytes_in(value: Any) -> int:
    if isinstance(value, list | tuple | dict):
        parts = value.values() if isinstance(value, dict) else value
        return sys.getsizeof(value) + sum(map(_bytes_in, parts))
    if isinstance(value, str | bytes | int | None):
        return sys.getsizeof(value)
    return _ROW_BYTES if isinstance(value, Model) and "data" not in vars(value) else _DATA_BYTES


def _size(value: Any) -> int:
    """Nothing counts for more than a quarter, or it would empty the cache by itself."""
    return min(_KEY_BYTES + _bytes_in(value), MOST_BYTES // 4)


_cache: LRUCache[Hashable, tuple[Hashable, Any]] = LRUCache(MOST_BYTES, _size)
_lock = Lock()


def recall(key: Hashable, version: Hashable = None) -> Any:
    """A text may come back as a plain `str`, whatever kind was kept."""
    with _lock:
        held, value = _cache.get(key, (None, None))
    if held != version:
        return None
    return zlib.decompress(value).decode(errors="surrogatepass") if isinstance(value, _Packed) else value


def keep[T](key: Hashable, value: T, version: Hashable = None) -> T:
    """A version given apart from the key takes the last one's place, and leaves more room for others."""
    held: object = value
    if isinstance(value, str) and len(value) > _WORTH_PACKING:
        held = _Packed(zlib.compress(value.encode(errors="surrogatepass"), 1))
    with _lock:
        _cache[key] = version, held
    return value


def cached[T](key: Hashable, make: Callable[[], T], version: Hashable = None) -> T:
    value: T | None = recall(key, version)
    return keep(key, make(), version) if value is None else value
