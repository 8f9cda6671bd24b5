"""Marks text for translation without needing Django. The site plugs its translator in at start-up."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def translate_with(translator: Callable[[str], str]) -> None:
    global _translate
    _translate = translator


def _(text: str) -> str:
    return _translate(text) if text else ""


def gettext_noop(text: str) -> str:
    """Mark text that is kept in English and translated when shown."""
    return text
