"""Takes Markdown and HTML off a row, leaving its words, dice and calls."""

import html
import re
import unicodedata

_UNSEEN = re.compile("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0b\x0e-\x1f\x7f\u200b\u2060\ufeff\ud800-\udfff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_BREAK = re.compile(r"</?(?:br|p|div|li|ul|ol|tr|td|th|h[1-6]|hr|blockquote)\b[^<>]{0,500}>", re.I)
_TAG = re.compile(
    r"</?(?:a|b|i|u|s|em|strong|span|font|code|mark|small|su[bp]|img|table|thead|tbody|section|center)"
    r"(?:\s+[\w-]+=[^<>]{0,2000}|\s*/?)>",
    re.I,
)
_ENTITY = re.compile(r"&#?\w{1,10};")
_CODE = re.compile(r"(`[^`]{1,300}`|\[\[[^\[\]]{1,300}\]\])")
_LINK = re.compile(r"!?\[([^\[\]]{0,300})\]\((?:[^()\s]|\([^()\s]{0,100}\)){1,500}(?: \"[^\"]{0,200}\")?\)")
_EMPHASIS = re.compile(
    r"(?<![\w*\\])(\*{1,3}|_{1,3})(?=[^\s*_])((?:[^*_]|(?<=\w)_(?=\w)){1,300}+)(?<=[^\s\\])\1(?![\w*])"
)
_ESCAPE = re.compile(r"\\([|*_#.\[\]()+<>~!$-])")
_MARKUP = re.compile(r"[<&\[*_\\]")
_KEPT = "\x00"


def tidy(text: str) -> str:
    """One line, without the invisible characters and ligatures that PDFs and web pages leave."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _UNSEEN.sub("", text))
    return " ".join(unicodedata.normalize("NFC", text).split()).replace("\xad ", "").replace("\xad", "")


def without_html(text: str) -> str:
    text = _TAG.sub("", _BREAK.sub(" ", text))
    return tidy(_ENTITY.sub(lambda found: html.unescape(found[0]), text))


def plain(text: str) -> str:
    if not _MARKUP.search(text):
        return tidy(text)
    parts = _CODE.split(without_html(text))
    kept = iter(parts[1::2])
    words = _LINK.sub(
        lambda link: link[1] + _KEPT * (link[0].count(_KEPT) - link[1].count(_KEPT)), _KEPT.join(parts[::2])
    )
    for _depth in range(2):
        words = _EMPHASIS.sub(r"\2", words)
    words = re.sub(_KEPT, lambda _found: next(kept), words.replace("**", ""))
    return _ESCAPE.sub(r"\1", words).strip()
