"""One note, in the journal's Markdown but for its links."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaigns.core.models import LONGEST_NAME
from campaigns.core.text import printable
from campaigns.journal.pages import LONGEST_TAG, LONGEST_TEXT, MOST_TAGS, Wording
from campaigns.journal.passages import MARK, count_marks, split, unmarked
from campaigns.journal.wikilinks import LINK
from rules.errors import Refusal
from rules.tables.reading.files import text_in
from rushlight.vault.contents import stem_of
from rushlight.vault.front_matter import read_front_matter, type_among
from rushlight.vault.syntax import TAG_ENDS, pieces, rewritten

MOST_BYTES = 4 * LONGEST_TEXT

_TAG = re.compile(rf"(?<!\S)#([^{TAG_ENDS}]+)")
_HTML_TAG = re.compile(r"<\w[^<>]*>")
_HTML_COMMENT = re.compile(r"<!--((?:(?!<!--).)*?)-->", re.S)
_CALLOUT = re.compile(r"^(?P<quote>[> \t]{0,30}>) *\[!(?P<kind>[\w-]+)[^\[\]]*\][+-]?(?P<title>.*)")
_BLOCK_ID = re.compile(r"(?:^| )\^[A-Za-z0-9-]+$")


@dataclass
class Note:
    wording: Wording
    ours: bool
    remarks: list[str]


def too_long() -> Refusal:
    return Refusal(
        _("A page can have {limit} characters at most. Split it.").format(limit=f"{LONGEST_TEXT:,}")
    )


def _with_passages(text: str) -> str:
    """Both kinds of comment are secret. In code, Obsidian takes %% as it is."""
    parts, inside = [], False
    for piece in pieces(text):
        parts.append(unmarked(piece.text) if piece.code and not inside else piece.text)
        inside ^= count_marks(parts[-1]) % 2 == 1
    return MARK.join(
        part if index % 2 else _HTML_COMMENT.sub(lambda comment: f"{MARK} {comment[1].strip()} {MARK}", part)
        for index, part in enumerate("".join(parts).split(MARK))
    )


def _callout(match: re.Match[str], _bar: str) -> str:
    title = match["title"].strip() or match["kind"].capitalize()
    return f"{match['quote']} {title}" if "*" in title or MARK in title else f"{match['quote']} **{title}**"


def _inline_tags(text: str) -> list[str]:
    """Everyone who reads a page sees its tags, so none is taken from a secret passage."""
    prose = (piece.text for piece in pieces(split(text)[0]) if not piece.code and "#" in piece.text)
    tags = (tag for line in prose for tag in _TAG.findall(_HTML_TAG.sub("", LINK.sub("", line))))
    return [tag for tag in tags if not tag.isdigit()]


def read_note(path: str, data: bytes) -> Note:
    source = text_in(data)
    if source is None:
        raise Refusal(_("This is not text that can be read. Save it as UTF-8."))
    front, text = read_front_matter(printable(source).lstrip("\ufeff"))
    if len(text) > LONGEST_TEXT + 1:
        raise too_long()
    tags, remarks = front.tags, []
    if not front.ours:
        text = rewritten(rewritten(_with_passages(text), _CALLOUT, _callout), _BLOCK_ID, lambda *_match: "")
        tags = [*tags, *_inline_tags(text)]
    if count_marks(text) % 2:
        remarks.append(_("A comment is never closed, so everything after the first one opens is secret."))
    if front.broken:
        remarks.append(_("Some of its front matter could not be read. That is kept as a secret passage."))
    if front.others:
        properties = unmarked("\n".join(front.others))
        text = f"{text.rstrip()}\n\n{MARK}\n{properties}\n{MARK}"
    tags = list(dict.fromkeys(tag.lower() for tag in tags))
    if max(len(tags), len(front.aliases)) > MOST_TAGS:
        remarks.append(_("Only its first {limit} tags and aliases are kept.").format(limit=MOST_TAGS))
    hints = [*reversed(path.split("/")[:-1]), *(part for tag in tags for part in tag.split("/"))]
    title = front.title.strip() or stem_of(path).strip() or _("Untitled")
    wording = Wording.checked(
        {
            "title": title[:LONGEST_NAME],
            "type": front.type or type_among(hints) or "lore",
            "status": front.status,
            "tags": [tag[:LONGEST_TAG] for tag in tags[:MOST_TAGS]],
            "aliases": [alias[:LONGEST_NAME] for alias in front.aliases[:MOST_TAGS]],
        }
    )
    return Note(with_text(wording, text), front.ours, remarks)


def with_text(wording: Wording, text: str) -> Wording:
    if len(text := text.strip()) > LONGEST_TEXT:
        raise too_long()
    return wording.but(text=text)
