"""What writing and reading a vault share: telling prose from code, and spelling links and tags."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from campaigns.journal.wikilinks import Written

# The property that marks a note as one we wrote, whose # and %% signs mean what they mean in the journal.
OURS = "rushlight"
# Space, and all punctuation but - _ and /.
TAG_ENDS = r"\s!-,.:-@\[-^`{-~\u2010-\u2027"

_FENCE = re.compile(r"[ \t>]*(`{3,}(?=[^`]*$)|~{3,})(.*)")
_QUOTED = re.compile(r"[ \t]*>")
_CODE = re.compile(r"((?<![`\\])`[^`]+`(?!`)|(?<![`\\])``(?:[^`]|`(?!`)){1,500}``)")
_BRACKETED = re.compile(r"\[[^\[\]]*\]")


class Piece(NamedTuple):
    text: str
    code: bool = False
    bar: str = "|"  # as a link must spell it here: in a table it is escaped


def pieces(text: str) -> Iterator[Piece]:
    """The whole text in order: blocks and spans of code, and prose a line at most at a time."""
    fence = ""
    block: list[str] = []
    for line in re.findall(r".*\n|.+", text):
        found = _FENCE.match(line)
        if fence and _QUOTED.match(block[0][:20]) and not _QUOTED.match(line):
            yield Piece("".join(block), code=True)  # it ends with its quotation
            fence = ""
        if fence:
            block.append(line)
            if found and found[1].startswith(fence) and not found[2].strip():
                yield Piece("".join(block), code=True)
                fence = ""
        elif found:
            fence, block = found[1], [line]
        else:
            bar = r"\|" if r"\|" in line or "|" in _BRACKETED.sub("", line) else "|"
            for index, part in enumerate(_CODE.split(line)):
                yield Piece(part, index % 2 == 1, bar)
    if fence:  # never closed, so it may not be code at all
        yield from map(Piece, block)


def rewritten(text: str, pattern: re.Pattern[str], change: Callable[[re.Match[str], str], str]) -> str:
    """Change matches outside code. `change` is also given the bar to use."""

    def prose(piece: Piece) -> str:
        return pattern.sub(lambda match: change(match, piece.bar), piece.text)

    return "".join(piece.text if piece.code else prose(piece) for piece in pieces(text))


def as_label(text: str) -> str:
    """Text that can neither end a link nor open a secret passage."""
    return re.sub("%(?=%)", "", re.sub(r"[\[\]]", "", text))


def wikilink(link: Written, bar: str) -> str:
    heading = f"#{link.heading}" if link.heading else ""
    needed = link.label and link.label != link._replace(label="").text
    return f"[[{link.name}{heading}{bar + as_label(link.label) if needed else ''}]]"


def obsidian_tag(tag: str) -> str:
    return re.sub(f"[{TAG_ENDS}]+", "-", tag)
