"""The journal's Markdown. Import it where it is first used: the parser is heavy."""

import re
from collections.abc import Sequence
from typing import Any, Protocol

import nh3
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaigns.journal.pages import DEEPEST
from campaigns.journal.wikilinks import LINK, Written
from campaigns.search.folding import words_of

# What stands for a secret passage, by its id, in the text round it.
OPENS, CLOSES = "\ufdd0", "\ufdd1"
STAND_IN = re.compile(f"{OPENS}([a-z0-9_-]+){CLOSES}")
_TASK = re.compile(r"\[([ xX])\] ")
_NESTS = {"blockquote", "ul", "ol"}


class Painter(Protocol):
    """Gives the HTML for whatever depends on the reader."""

    def link(self, written: Written) -> str: ...
    def picture(self, source: str, alt: str) -> str: ...
    def words(self, text: str) -> str: ...
    def passage(self, id: str, alone: bool) -> str: ...


def anchor(heading: str) -> str:
    return "-".join(["h", *words_of(heading)])


def _wikilink(state: StateInline, silent: bool) -> bool:
    match = LINK.match(state.src, state.pos, state.posMax)
    if not match or state.linkLevel:
        return False
    if not silent:
        state.push("wikilink", "", 0).meta["written"] = Written.of(match)
    state.pos = match.end()
    return True


def _tidy(state: StateCore) -> None:
    tokens = state.tokens
    for index, token in enumerate(tokens):
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"  # the title is the page's first heading
        if token.type == "heading_open":
            token.attrs["id"] = anchor(STAND_IN.sub("", tokens[index + 1].content))
        if style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "align-")
        if not token.children:
            continue
        first = token.children[0]
        opened = [each.type for each in tokens[max(index - 2, 0) : index]]
        if opened[-1:] == ["paragraph_open"] and STAND_IN.fullmatch(token.content):
            first.meta["alone"] = tokens[index - 1].hidden = tokens[index + 1].hidden = True
        if opened[:1] == ["list_item_open"] and (task := _TASK.match(first.content)):
            first.content = ("☐ " if task[1] == " " else "☑ ") + first.content[task.end() :]
        linked = 0
        for child in token.children:
            linked += {"link_open": 1, "link_close": -1}.get(child.type, 0)
            child.meta["linked"] = linked


class _Renderer(RendererHTML):
    def text(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        token, painter = tokens[idx], env["painter"]
        if token.meta.get("linked"):
            return super().text(tokens, idx, options, env)
        return "".join(
            painter.passage(piece, token.meta.get("alone", False)) if index % 2 else painter.words(piece)
            for index, piece in enumerate(STAND_IN.split(token.content))
        )

    def wikilink(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return str(env["painter"].link(tokens[idx].meta["written"]))

    def image(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return str(env["painter"].picture(tokens[idx].attrs["src"], tokens[idx].content))


def _parser() -> MarkdownIt:
    # A list takes two of the parser's levels for each of its own.
    options = {"html": False, "breaks": True, "maxNesting": 2 * DEEPEST + 4}
    parser = MarkdownIt("commonmark", options, renderer_cls=_Renderer).enable(["table", "strikethrough"])
    return parser.disable("reference")  # one long address, cited often, would make a page of any size


_blocks = _parser().disable(["inline", "text_join"])
_markdown = _parser()
_markdown.inline.ruler.before("link", "wikilink", _wikilink)
_markdown.core.ruler.push("tidy", _tidy)

_HEADINGS = {f"h{level}": {"id"} for level in range(2, 7)}
_cleaner = nh3.Cleaner(
    tags={*nh3.ALLOWED_TAGS, "button"},
    attributes={
        **_HEADINGS,
        "*": {"class"},
        "a": {"href", "title"},
        "img": {"src", "alt", "width", "loading"},
        "ol": {"start"},
        "button": {"type", "data-roll", "hx-get", "hx-target"},
    },
    url_schemes={"http", "https", "mailto"},
    link_rel="noopener noreferrer",
)


def depth_of(text: str) -> int:
    depth = deepest = 0
    for token in _blocks.parse(text):
        depth += token.nesting if token.tag in _NESTS else 0
        deepest = max(deepest, depth)
    return deepest


def painted(text: str, painter: Painter, *, inline: bool = False) -> str:
    render = _markdown.renderInline if inline else _markdown.render
    return str(render(text, {"painter": painter}))


def cleaned(html: str) -> str:
    return _cleaner.clean(STAND_IN.sub("…", html))
