"""Text to tree, or a fault that says what is wrong and where."""

import re
import string
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

lazy from lark import Lark, UnexpectedInput, UnexpectedToken

from rules.notation.faults import Fault
from rules.notation.lifting import NOTE, lift
from rules.notation.limits import MOST_BRACKETS, MOST_CHARACTERS
from rules.notation.tree import Expression
from rules.translation import _
lazy from rules.notation.building import Builder

CLOSERS = {"(": ")", "{": "}", "[": "]"}
PIECE = re.compile(r"\w+|\S")


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", propagate_positions=True)


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """Read typed dice. Raises `Fault`, a `Refusal`, for anything that could not be rolled."""
    _check_characters(text)
    lifted = lift(text)
    notation = lifted.notation
    if not notation.strip():
        raise Fault(_("There is nothing to roll. Try 2d6+1."), text, 0, len(text))
    _check_brackets(text, notation)
    try:
        parsed = _parser().parse(notation)
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise _misread(text, notation, len(notation) if ended else error.pos_in_stream or 0) from None
    return Builder(text, lifted, parsed).expression()


def _check_characters(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        cause = _("That is too long: use {most} characters at most.").format(most=MOST_CHARACTERS)
        raise Fault(cause, text[: MOST_CHARACTERS + 20], MOST_CHARACTERS, MOST_CHARACTERS + 20)
    for position, character in enumerate(text):
        if unicodedata.category(character) in ("Cc", "Cs") and not character.isspace():
            cause = _("There is an unreadable character here.")
            raise Fault(cause, text[:position] + "�", position, position + 1)


def _check_brackets(text: str, notation: str) -> None:
    opened: list[int] = []
    for position, character in enumerate(NOTE.sub(lambda note: " " * len(note[0]), notation)):
        cause = ""
        if character in CLOSERS:
            opened.append(position)
            if len(opened) > MOST_BRACKETS:
                cause = _("Brackets can go {most} deep at most.").format(most=MOST_BRACKETS)
        elif character in CLOSERS.values() and not (opened and CLOSERS[notation[opened.pop()]] == character):
            cause = _("This “{bracket}” has no bracket to close.").format(bracket=character)
        if cause:
            raise Fault(cause, text, position, position + 1)
    if opened:
        cause = _("This “{bracket}” is not closed. Words inside brackets go in [ ].")
        if not text[len(notation) :].strip():
            cause = _("This “{bracket}” is never closed.")
        raise Fault(cause.format(bracket=notation[opened[-1]]), text, opened[-1], opened[-1] + 1)


def _misread(text: str, notation: str, position: int) -> Fault:
    """Put into words why the grammar stopped at `position`."""
    before = notation[:position].rstrip()
    last = re.search(r"cs$|[<>=]+$|.$", before, re.I)
    piece = PIECE.match(notation, position)
    if last and not last[0].isdigit() and last[0] not in ")}]" and (not piece or piece[0] in ")},"):
        cause = _("“{text}” needs a number or dice after it.")
        if last[0].lower() == "d":
            cause = _("“{text}” needs the number of sides after it, as in d6.")
        elif last[0].lower() == "cs":
            cause = _("“{text}” needs a target after it, as in cs>=5.")
        elif last[0][0] in "<>=≤≥":
            cause = _("“{text}” needs a number after it.")
        return Fault(cause.format(text=text[slice(*last.span())]), text, *last.span())
    start, end = piece.span() if piece else (position, position + 1)
    if notation[start:end].isalpha():
        start = len(notation[:start].rstrip(string.ascii_letters))  # all of "dex", though "d" began a die
    blamed = text[start:end]
    if blamed in (".", ",") and before[-1:].isdigit() and notation[end : end + 1].isdigit():
        cause = _("Use whole numbers, with no “{text}”. To halve a roll, divide it: 2d6/2.")
    elif re.search("[<>=≤≥]", before) and not re.search(r"(cs|r[ro]?|!)\s*[<>=≤≥]", before, re.I):
        cause = _("“{text}” cannot go here: a comparison ends the roll with one number, as in 3d6+1<10.")
    elif re.match(r"[0-9({]|d[0-9%]", blamed, re.I) and re.search(r"[0-9)}\]%!fF]$", before):
        cause = _("Something like + or - is missing before “{text}”.")
    elif not before:
        cause = _("A roll starts with dice or a number, such as 2d6, not “{text}”.")
    else:
        cause = _("“{text}” makes no sense here. If it is a label, put # before it.")
    return Fault(cause.format(text=blamed), text, start, end)
