"""Who may see a thing or an event: keys joined by spaces, of which a viewer must hold one.

A key is EVERYONE, NARRATORS, a seat's ref, or a person's private key.
"""

from collections.abc import Collection, Sequence

from django.db.models import Q

EVERYONE = "*"
NARRATORS = "narrators"
NOBODY = ""


def audience_of(*keys: str) -> str:
    return EVERYONE if EVERYONE in keys else " ".join(sorted(set(filter(None, keys))))


def admits(audience: str, keys: Collection[str]) -> bool:
    return audience == EVERYONE or any(key in keys for key in audience.split())


def admitting(keys: Collection[str], field: str = "audience") -> Q:
    """`admits`, as a filter. No key is part of another, so a substring match is exact."""
    return Q((field, EVERYONE), *((f"{field}__contains", key) for key in keys), _connector=Q.OR)


def admitting_both(keys: Sequence[str], own: int) -> list[Q]:
    """For a prepared query, given a viewer's `own` keys and then those of any narrator behind them."""
    return [admitting(held) for held in (keys[:own], keys[own:]) if held]


def covers(wide: str, narrow: str) -> bool:
    """Whether every player and spectator in `narrow` is in `wide` too."""
    return wide == EVERYONE or set(narrow.split()) - {NARRATORS} <= set(wide.split())
