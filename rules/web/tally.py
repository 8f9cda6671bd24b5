"""How much of something a person or an address has used lately. Each server process counts for itself."""

from threading import Lock

from cachetools import TTLCache

MINUTES = 10

# Each total is changed in place, so that it runs out `MINUTES` after it began, however often it grows.
totals: TTLCache[tuple[str, str], list[float]] = TTLCache(10_000, MINUTES * 60)
_lock = Lock()


def tally(what: str, whose: str, amount: float = 1) -> float:
    """Add to a total, and give it."""
    with _lock:
        total = totals.setdefault((what, whose), [0])
        total[0] += amount
        return total[0]
