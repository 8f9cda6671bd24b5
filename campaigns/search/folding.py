"""Text with case and accents taken off. It is done here so that both databases compare alike."""

import re
import unicodedata

from django.db.models import Q

LONGEST_WORD = 40

_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u1ab0-\u1aff\u1dc0-\u1dff]")
# Letters that Unicode does not take apart.
_PLAIN = {"ø": "o", "đ": "d", "ð": "d", "ł": "l", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "’": "'"}
_UNPLAIN = re.compile(f"[{''.join(_PLAIN)}]")
# Scripts written without spaces are searched a character at a time.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[\u0300-\u036f])+")


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", _UNPLAIN.sub(lambda letter: _PLAIN[letter[0]], bare))


def words_of(text: str) -> list[str]:
    return [word[:LONGEST_WORD] for word in WORD.findall(fold(text))]


def containing(field: str, text: str) -> Q:
    """`icontains`, which on SQLite ignores the case of ASCII letters only."""
    return Q((f"{field}__icontains", text) if text.isascii() else (f"{field}__iregex", re.escape(text)))
