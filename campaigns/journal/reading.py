"""Pages and other Markdown as one viewer reads them."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import islice
from urllib.parse import urlencode

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaigns.core.kinds import THING_KINDS
from campaigns.core.models import LONGEST_NAME, Thing
from campaigns.core.text import printable
from campaigns.core.viewer import Viewer
from campaigns.journal.links import resolve
from campaigns.journal.pages import page_of
from campaigns.journal.passages import Passage, split, woven
from campaigns.journal.wikilinks import BY_REF, LINK, PICTURE, Written, keys_in
lazy from campaigns.journal.markdown import CLOSES, OPENS, anchor, cleaned, painted
lazy from rules.notation import find_dice

MOST_DICE = 300  # buttons on a page; later dice stay text

# Each takes a viewer and pictures' refs, and gives the address of those that the viewer may see.
PICTURE_FINDERS: list[Callable[[Viewer, Collection[str]], Mapping[str, str]]] = []


class _Painter:
    def __init__(
        self, viewer: Viewer, text: str, passages: Sequence[Passage], page: Thing | None, live: bool
    ):
        self.viewer = viewer
        self.revealable = page if live and viewer.may_write else None
        self.waiting = {passage.id: passage for passage in passages}
        self.dice_left = MOST_DICE if viewer.may_write else 0
        keys = keys_in(text).union(*(keys_in(passage.text) for passage in passages))
        refs = {key.removeprefix(PICTURE) for key in keys if key.startswith(PICTURE)}
        self.targets = resolve(viewer, keys, page)
        self.pictures = {
            ref: url for find in PICTURE_FINDERS if refs for ref, url in find(viewer, refs).items()
        }

    def link(self, written: Written) -> str:
        fragment = f"#{anchor(written.heading)}" if written.heading else ""
        if not written.name:
            return format_html('<a href="{}">{}</a>', fragment, written.text)
        if target := self.targets.get(written.key):
            address = self.viewer.link(THING_KINDS[target.kind].route, target.ref) + fragment
            shown = written._replace(name=target.name) if target.renamed else written
            return format_html('<a href="{}">{}</a>', address, shown.text)
        if not self.viewer.may_write:
            return format_html('<span class="unwritten">{}</span>', written.text)
        title = (written.text if written.name.startswith(BY_REF) else written.name)[:LONGEST_NAME]
        address = f"{self.viewer.link('new_page')}?{urlencode({'title': title})}"
        return format_html(
            '<a class="unwritten" href="{}" title="{}">{}</a>', address, _("Write this page"), written.text
        )

    def picture(self, source: str, alt: str) -> str:
        sized = re.fullmatch(r"(.*)\|([0-9]{1,4})(?:x[0-9]+)?", alt, re.S)
        alt, width = (sized[1], format_html(' width="{}"', sized[2])) if sized else (alt, "")
        if not source.startswith(PICTURE):  # showing it would tell another host who is reading
            return format_html('<a href="{}">{}</a>', source, alt or source)
        if address := self.pictures.get(source.removeprefix(PICTURE)):
            return format_html('<img src="{}" alt="{}"{} loading="lazy">', address, alt, width)
        return format_html('<span class="muted">[{}]</span>', alt or _("Picture"))

    def words(self, text: str) -> str:
        parts, done = [], 0
        for found in islice(find_dice(text), self.dice_left):
            button = '<button type="button" class="inline-dice" data-roll="{}">{}</button>'
            parts += [
                escape(text[done : found.start]),
                format_html(button, found.text, text[found.start : found.end]),
            ]
            done = found.end
            self.dice_left -= 1
        return "".join([*parts, escape(text[done:])])

    def passage(self, id: str, alone: bool) -> str:
        if not (passage := self.waiting.pop(id, None)):
            return ""
        block = alone or "\n" in passage.text.strip()
        label = format_html('<b class="secret-label">{}</b>', _("Secret"))
        if self.revealable:
            address = self.viewer.link("passage", self.revealable.ref, id)
            button = '<button type="button" class="small" hx-get="{}" hx-target="#panel">{}</button>'
            label += format_html(button, address, _("Reveal"))
        inside = painted(passage.text.strip(), self, inline=not block)
        if block:
            return f'<div class="secret"><div class="secret-bar">{label}</div>{inside}</div>'
        return f'<span class="secret">{inside} <span class="secret-bar">{label}</span></span>'


def _html(
    viewer: Viewer, text: str, passages: Sequence[Passage], page: Thing | None, live: bool
) -> SafeString:
    passages = passages if viewer.narrates else ()
    painter = _Painter(viewer, text, passages, page, live)
    html = painted(woven(text, passages, lambda passage: f"{OPENS}{passage.id}{CLOSES}"), painter)
    # Those inside code or a link have nowhere to show, so they come last.
    html += "".join(painter.passage(id, alone=True) for id in list(painter.waiting))
    return mark_safe(cleaned(html))


def page_html(viewer: Viewer, thing: Thing) -> SafeString:
    page = page_of(thing)
    return _html(viewer, page.text, page.passages, thing, live=True)


def markdown_html(viewer: Viewer, source: str, page: Thing | None = None) -> SafeString:
    """Any Markdown, with links, dice and pictures. Only narrators get its %%passages%%."""
    return _html(viewer, *split(printable(source)), page, live=False)


_FURNITURE = re.compile(
    r"^[ \t]*(?:[#>]+|[-+*] (?:\[.\])?)|\]\([^()\s]{0,2000}\)|!?\[|[*`]|~~|\\(?=\W)", re.M
)


def plain(source: str) -> str:
    """Markdown's words on one line, for search and summaries. It does not cut passages."""
    text = _FURNITURE.sub("", LINK.sub(lambda match: Written.of(match).text, source))
    return " ".join(re.sub(r"\||-{3,}", " ", text).split())
