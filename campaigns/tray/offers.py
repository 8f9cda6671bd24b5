"""Rolls that a game shares with every campaign, by naming them in `SHARED_ROLLS` in its `tray.py`."""

from functools import cache
from typing import NamedTuple

from rules.registry import GAMES, part_of, rolls_of
from rules.rolls import Roll


class Offer(NamedTuple):
    slug: str
    roll: Roll

    def key_of(self, outcome: str) -> str:
        """Another game may have its own meaning for the bare word."""
        return f"{self.slug}.{outcome}"


@cache
def offers() -> dict[str, Offer]:
    return {
        f"{slug}-{name}": Offer(slug, rolls_of(slug)[name]())
        for slug in GAMES
        for name in getattr(part_of(slug, "tray"), "SHARED_ROLLS", ())
    }
