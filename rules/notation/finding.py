"""Finds dice written inside running text, such as "2d6 wolves and d4+1 cubs"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.notation.faults import Fault
from rules.notation.parsing import parse
from rules.notation.tree import Expression

TARGET = r"(?:[<>]=?|=)?[0-9]{1,4}"
MODIFIER = rf"[kd][hl][0-9]{{0,3}}|[kd][0-9]{{1,3}}|(?:r[ro]?|cs|!!?){TARGET}|!!?(?=[kd+])"
DICE = rf"[0-9]{{0,4}}d(?:[0-9]{{1,4}}|%|(?-i:F))(?:{MODIFIER}){{0,4}}"
NUMBER = r"[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9}"
# Prose has its own uses for a spaced dash, a slash and "!", so those are left to it.
SIGN = r"(?: ?[+*x×] ?|[-−–]| − |/(?=[0-9]+(?![0-9d])))"
WRITTEN = re.compile(
    rf"(?<![\w/#@])(?<![0-9][.,])(?:[0-9]{{1,9}} ?\+ ?)?{DICE}(?:{SIGN}(?:{DICE}|{NUMBER})){{0,20}}"
    r"(?=(?:[cgsep]p|ft|m)?(?!\w))(?![.,][0-9])",
    re.I,
)


class Found(NamedTuple):
    start: int
    end: int
    text: str  # ready for `parse`; `start` and `end` span it as it was written
    expression: Expression


def find_dice(text: str) -> Iterator[Found]:
    """Each run of dice that can be rolled. Anything else, such as "0d6" or "R2D2", is only text."""
    for match in WRITTEN.finditer(text):
        notation = match[0].replace(",", "")
        try:
            yield Found(match.start(), match.end(), notation, parse(notation))
        except Fault:
            continue
