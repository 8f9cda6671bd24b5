"""Finds and ranks. The database only says which rows hold the words, so both give the same order."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import log

from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.functions import Length
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaigns.core.kinds import THING_KINDS
from campaigns.core.viewer import Viewer
from campaigns.search.folding import WORD, fold, words_of
from campaigns.search.fulltext import matching
from campaigns.search.indexing import IN_TITLE, said_in, scope
from campaigns.search.models import SearchRow
from campaigns.search.sources import GROUPS, ITEM, TALK

LONGEST_QUERY = 200
MOST_WORDS = 8
MOST_HITS = 20
MOST_TALK = 8
CANDIDATES = 60  # rows ranked: the shortest titles that match, then the latest texts
SNIPPET_WORDS = 22


@dataclass(frozen=True)
class Hit:
    title: SafeString
    snippet: SafeString
    label: str
    icon: str
    address: str
    holder: str = ""  # of an item
    at: datetime | None = None  # of a message


def starts_in(query: str) -> list[str]:
    """Each word typed is the start of a word to find."""
    return words_of(query[:LONGEST_QUERY])[:MOST_WORDS]


def _is_telling(start: str) -> bool:
    """Most texts have a word for any one letter, and the index is slow to list them all."""
    return len(start) > 1 or not start.isascii()


def _rows(viewer: Viewer, group: str, starts: Sequence[str]) -> QuerySet[SearchRow]:
    sql, query = matching(scope(viewer.campaign, group), list(filter(_is_telling, starts)))
    rows = SearchRow.objects.filter(viewer.seeing(), pk__in=RawSQL(sql, [query])).defer("words")
    for start in starts:
        rows = rows if _is_telling(start) else rows.filter(words__contains=f" {start}")
    return rows


def _thing_rows(viewer: Viewer, starts: Sequence[str]) -> QuerySet[SearchRow]:
    rows = _rows(viewer, "", starts).filter(viewer.seeing("thing__audience"), thing__binned=False)
    return rows.select_related("thing").defer("thing__data")


def by_title(viewer: Viewer, starts: Sequence[str], groups: Collection[str] = ()) -> QuerySet[SearchRow]:
    rows = _thing_rows(viewer, [IN_TITLE + start for start in starts])
    return (rows.filter(group__in=groups) if groups else rows).order_by(Length("title"), "pk")


def _at_word(text: str) -> re.Pattern[str]:
    # The check on what comes before follows the word, so that the search can skip to it.
    word = re.escape(text)
    return re.compile(rf"{word}(?<![^\W_]{word})" if text[0] < "\u0e00" else word)


def _score(row: SearchRow, text: str, starts: Sequence[str], named: bool) -> float:
    title, phrase = words_of(row.title), " ".join(starts)
    score = 100.0 * named + 100 * (title == starts) + 30 * " ".join(title).startswith(phrase)
    score += sum(
        10 * any(word.startswith(start) for word in title) + 5 * (start in title) for start in starts
    )
    if not named:
        score += sum(log(1 + len(_at_word(start).findall(text))) for start in starts)
        score += 8 * (len(starts) > 1 and phrase in text)
    return score - 20 * (row.group == ITEM and named)


def _marked(text: str, starts: Sequence[str]) -> SafeString:
    parts, done = [], 0
    for word in WORD.finditer(text):
        if fold(word[0]).startswith(tuple(starts)):
            parts += [escape(text[done : word.start()]), f"<mark>{escape(word[0])}</mark>"]
            done = word.end()
    return mark_safe("".join([*parts, escape(text[done:])]))


def _snippet(text: str, folded: str, starts: Sequence[str]) -> SafeString:
    found = _at_word(max(starts, key=len)).search(folded)
    at = found.start() if found else 0
    # Folding changes lengths but not the spaces between words.
    first = max(folded.count(" ", 0, at) - 5, 0)
    words = text.split(" ", first + SNIPPET_WORDS)
    window = " ".join(words[first : first + SNIPPET_WORDS])
    skipped = max(at - folded.rfind(" ", 0, at) - 40, 0)  # in a script without spaces
    shown = window[skipped : skipped + 200]
    more = len(words) > first + SNIPPET_WORDS or len(window) > skipped + 200
    return _marked("… " * bool(first or skipped) + shown + " …" * more, starts)


def _things(viewer: Viewer, starts: Sequence[str]) -> Iterator[Hit]:
    rows = [(row, True) for row in by_title(viewer, starts)[:CANDIDATES]]
    if len(rows) < CANDIDATES and any(map(_is_telling, starts)):
        rows += [(row, False) for row in _thing_rows(viewer, starts).order_by("-pk")[:CANDIDATES]]
    ranked = []
    for row, named in rows:
        folded = fold(row.text)
        ranked.append((_score(row, folded, starts, named), row, folded))
    seen: set[object] = set()
    for _rank, row, folded in sorted(ranked, key=lambda each: -each[0]):
        if not row.thing or (key := (row.thing_id, row.group, row.title)) in seen:
            continue
        seen.add(key)
        kind = THING_KINDS[row.thing.kind]
        group = GROUPS.get(row.group) or kind
        yield Hit(
            title=_marked(row.title, starts),
            snippet=_snippet(row.text, folded, starts),
            label=_(group.label),
            icon=group.icon,
            address=viewer.link(kind.route, row.thing.ref),
            holder=row.thing.name if row.group == ITEM else "",
        )
        if len(seen) == MOST_HITS:
            return


def _talk(viewer: Viewer, starts: Sequence[str]) -> Iterator[Hit]:
    if not any(map(_is_telling, starts)):
        return
    rows = _rows(viewer, TALK, starts).filter(viewer.seeing("event__audience"))
    for row in rows.select_related("event").order_by("-pk")[:MOST_TALK]:
        if row.event and (said := " ".join(said_in(row.event).split())):
            yield Hit(
                title=escape(viewer.name_of(row.event.actor)),
                snippet=_snippet(said, fold(said), starts),
                label=_(GROUPS[TALK].label),
                icon=GROUPS[TALK].icon,
                address=f"{viewer.link('log')}?from={row.event.number}",
                at=row.event.at,
            )


def search(viewer: Viewer, query: str) -> list[Hit]:
    """Things, best first, and then the latest table talk."""
    starts = starts_in(query)
    return [*_things(viewer, starts), *_talk(viewer, starts)] if starts else []
