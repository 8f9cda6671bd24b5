"""Puts what a random table gave onto a sheet, as coins or as an item."""

import re
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rules.errors import NeedDie
from rules.inventory import add_coins, put_in
from rules.sheets import Item, Sheet

_COINS = re.compile(r"(\d{1,7}) (?:gold coins?|coins?|gold|gp)\.?", re.IGNORECASE)
_COUNTED = re.compile(r"(.+?) ?× ?([1-9]\d{0,3})")
_NOTHING = ("", "-", "–", "—", "nothing", "empty")


@contextmanager
def rolling_for(what: str) -> Iterator[None]:
    """Tell someone with real dice whose the next die is, or what it is for."""
    try:
        yield
    except NeedDie as need:
        need.why = f"{what}: {need.why}" if need.why else what
        raise


def coins_in(text: str) -> int | None:
    """How many coins a result is, if it is nothing but coins."""
    found = _COINS.fullmatch(text.strip())
    return int(found[1]) if found else None


def item_in(text: str, kind: type[Item]) -> Item | None:
    """ "Candle ×2: they burn blue" is two of an item, with details. A long result keeps all its words."""
    text = text.strip()
    if text.casefold().rstrip(".") in _NOTHING:
        return None
    name, _colon, details = text.partition(": ")
    counted = _COUNTED.fullmatch(name)
    name, quantity = (counted[1], int(counted[2])) if counted else (name, 1)
    if not 0 < len(name.strip()) <= 80:
        name, details = textwrap.wrap(text, 60)[0] + "…", text
    return kind.checked({"name": name, "quantity": quantity, "text": details[:4000]})


def stow[S: Sheet[Any]](sheet: S, text: str, kind: type[Item]) -> S:
    if (coins := coins_in(text)) is not None:
        return add_coins(sheet, coins)
    item = item_in(text, kind)
    return put_in(sheet, item) if item else sheet
