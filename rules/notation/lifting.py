"""Lifts the words out of typed dice, leaving spaces, so that a fault's position is still true."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from rules.notation.faults import Fault
from rules.translation import _

DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒﹣－", "-"))
LETTER = r"[^\W\d_]"
MODIFIER = r"(?:[kd][hl]?|r[ro]?|cs)"

PREFIX = re.compile(r"\s*(?:/(?P<secret>gmroll|gmr|gr)|[/!](?:roll|r))(?=\s|$|[0-9({]|d[0-9%f])", re.I)
NOTE = re.compile(r"\[[^\[\]]*\]")
# As pasted from Roll20, Foundry or a chat: [[2d6]] or `2d6`.
WRAPPED = re.compile(r"\s*(?:\[\[(.*)\]\]|`(.*)`)\s*")
LEAN = re.compile(
    rf"(?P<open>\()?(?<!{LETTER})(?P<with>(?:with|at) )?(?P<short>adv|dis(?:adv)?)(?P<long>antage)?"
    rf"(?![\w'’-]*{LETTER})(?(open)\))",
    re.I,
)
# The first word, after a space, that is not notation: "damage" or "xp", but not "kh3" or "x10".
LABEL = re.compile(
    rf"(?<=\s)(?!(?:x|x?df?|(?:df)?{MODIFIER}(?:cs|x)?|f)(?!{LETTER}))"
    rf"(?:\(\s*(?!df){LETTER}{{2}}|[^\s\d+\-*/×÷(){{}}\[\],<>=≤≥!%^.\0])",
    re.I,
)
LOOKS_LIKE_DICE = re.compile(
    rf"(?:\d+\s*|(?<!{LETTER}))d(?:\d+|%|f\b)|\d\s*d\s+\d+|[-+*/×÷<>=≤≥]+\s*\d+|\b(?:{MODIFIER}|x)\d+\b|\b[kd][hl]\b"
    r"|\b(?:keep|drop) (?:the )?(?:high|low)(?:est)?\b",
    re.I,
)


class Lean(NamedTuple):
    """An `adv` (+1) or a `dis` (-1), and where it was typed."""

    direction: int
    start: int
    end: int


@dataclass(frozen=True)
class Lifted:
    notation: str
    label: str
    secret: bool
    leans: tuple[Lean, ...]


def is_command(text: str) -> bool:
    """Whether a chat message starts with /r or the like."""
    return bool(PREFIX.match(text))


def _blank(text: str, start: int, end: int, filler: str = " ") -> str:
    return text[:start] + filler * (end - start) + text[end:]


def lift(text: str) -> Lifted:
    rest = text
    if wrapped := WRAPPED.fullmatch(text):
        start, end = wrapped.span(wrapped.lastindex or 0)
        rest = " " * start + text[start:end]
    if prefix := PREFIX.match(rest):
        rest = _blank(rest, 0, prefix.end())
    # The searches below must not see inside [notes].
    masked = NOTE.sub(lambda note: "\0" * len(note[0]), rest.translate(DASHES)).partition("#")[0]
    rest, comment = rest[: len(masked)], rest[len(masked) + 1 :]
    if masked.strip().isdigit() and re.match(r"\d*d\d", comment, re.I):
        cause = _("# starts a label, and does not repeat a roll. Make each roll by itself.")
        raise Fault(cause, text, len(masked), len(masked) + 1)

    leans = []
    for word in LEAN.finditer(masked):
        # Spelt out in the midst of a label ("press the advantage"), it is only a word.
        if word["with"] or word["open"] or not (word["long"] and LABEL.search(masked, 0, word.start())):
            leans.append(Lean(1 if word["short"].lower() == "adv" else -1, *word.span()))
            masked, rest = _blank(masked, *word.span()), _blank(rest, *word.span())

    label = LABEL.search(masked, len(masked) - len(masked.lstrip()) + 1)
    cut = label.start() if label else len(masked)
    if stray := LOOKS_LIKE_DICE.search(masked, cut):
        cause = _("“{text}” looks like dice, but comes after the label began. Move it, or put # before it.")
        if re.match("keep|drop", stray[0], re.I):
            cause = _("For “{text}”, put kh, kl, dh or dl after the dice, as in 4d6dl. Or put # before it.")
        raise Fault(cause.format(text=text[slice(*stray.span())].strip()), text, *stray.span())
    notation = "".join(
        typed if seen == "\0" else seen for typed, seen in zip(rest[:cut], masked, strict=False)
    )
    words = " ".join(f"{rest[cut:]} {comment}".split())
    return Lifted(notation, words, bool(prefix and prefix["secret"]), tuple(leans))
