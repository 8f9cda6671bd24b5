"""Tidying typed text, and telling whether it has changed."""

import hashlib
import re

# Control characters, and the two that stand for a passage while a page is rendered.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f\ufdd0\ufdd1]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", re.sub("\r\n?", "\n", text))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def digest_of(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()
