"""Secret passages. Narrators write them between %% marks, but they are stored apart from the open text.

So nothing made from the open text can hold a secret, and nothing typed into it can let one out.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated

from pydantic import ConfigDict, Field

from campaigns.journal.comparing import merged, word_edits
from rules.values import Listed

MARK = "%%"
# In an odd run of signs the first is text, as in "%%a chance of 50%%%".
_SIGNS = re.compile("%{2,}")

Space = Annotated[str, Field(pattern=r"^[ \t\n]*$")]


class Passage(Listed):
    model_config = ConfigDict(str_strip_whitespace=False)

    at: int = Field(ge=0)  # its place in the open text
    text: str
    # The space round it goes with it, so that no gap shows where it was.
    before: Space = ""
    after: Space = ""


def unmarked(text: str) -> str:
    """Markdown that shows any %% in the text, rather than opening a passage."""
    return re.sub("(?<=%)%", r"\\%", text)


def _pieces(source: str) -> list[str]:
    """Open text and secret text by turns."""
    pieces, done = [], 0
    for run in _SIGNS.finditer(source):
        marks, odd = divmod(len(run[0]), 2)
        pieces += [source[done : run.start() + odd], *[""] * (marks - 1)]
        done = run.end()
    return [*pieces, source[done:]]


def count_marks(source: str) -> int:
    return source.count(MARK)


def _width(space: str) -> tuple[int, int]:
    return space.count("\n"), len(space)


def split(source: str) -> tuple[str, list[Passage]]:
    """The open text and the passages. If a mark has no partner, all that follows the first is secret."""
    pieces = _pieces(source)
    if len(pieces) % 2 == 0:
        pieces = [pieces[0], unmarked(MARK.join(pieces[1:])), ""]
    text = pieces[0]
    passages: list[Passage] = []
    run: list[list[str]] = []  # [before, text, after] of passages with only space between them
    for index in range(1, len(pieces), 2):
        following = pieces[index + 1]
        rest = following.lstrip(" \t\n")
        right = following[: len(following) - len(rest)]
        run.append(["", pieces[index], right])
        if not rest and index + 2 < len(pieces):
            continue
        kept = text.rstrip(" \t\n")
        left = text[len(kept) :]
        closes = rest[:1] in ".,;:!?)" and "\n" not in left
        if not rest or (kept and (closes or _width(right) >= _width(left))):
            text, run[0][0] = kept, left
            if rest:
                run[-1][2], rest = "", following
        passages += [Passage(at=len(text), before=a, text=b, after=c) for a, b, c in run]
        text, run = text + rest, []
    return text, passages


def _after_mark(text: str) -> str:
    """A sign straight after a mark would be counted with it."""
    return "\\" * text.startswith("%") + unmarked(text)


def woven(text: str, passages: Iterable[Passage], show: Callable[[Passage], str]) -> str:
    parts, done, escaped = [], 0, unmarked
    for passage in passages:
        parts += [escaped(text[done : passage.at]), passage.before, show(passage), passage.after]
        done, escaped = passage.at, _after_mark
    return "".join([*parts, escaped(text[done:])])


def _marked(passage: Passage) -> str:
    return f"{MARK}{_after_mark(passage.text)}{MARK}"


def joined(text: str, passages: Iterable[Passage]) -> str:
    """The text as a narrator writes it."""
    return woven(text, passages, _marked)


def identified(new: Sequence[Passage], old: Sequence[Passage]) -> list[Passage]:
    """Passages keep their ids: first those whose text is unchanged, then those in the same place."""
    spare, ids = list(old), {}
    for field in ("text", "at"):
        for index, passage in enumerate(new):
            same = (each for each in spare if getattr(each, field) == getattr(passage, field))
            if index not in ids and (was := next(same, None)):
                spare.remove(was)
                ids[index] = was.id
    return [passage.but(id=ids.get(index, passage.id)) for index, passage in enumerate(new)]


def reworded(source: str, old: Sequence[Passage]) -> tuple[str, list[Passage]]:
    text, passages = split(source)
    return text, identified([passage for passage in passages if passage.text.strip()], old)


def carried(passages: Sequence[Passage], old: str, new: str) -> list[Passage]:
    """The passages of an open text, at the matching places in an edit of it."""
    changes = word_edits(old, new) if passages else []
    moved: list[Passage] = []
    for passage in passages:
        at = passage.at
        for edit in changes:
            if edit.start > passage.at:
                break
            if edit.end < passage.at or edit.start < edit.end == passage.at:
                at = passage.at + edit.new_end - edit.end
            elif passage.before:  # it follows something, so it lets that line be finished
                at = edit.new_start + len(new[edit.new_start : edit.new_end].partition("\n")[0])
            else:
                at = edit.new_start
        moved.append(passage.but(at=max(at, moved[-1].at if moved else 0)))
    return moved


def revealed(text: str, passages: Sequence[Passage], id: str) -> tuple[str, list[Passage]]:
    def show(passage: Passage) -> str:
        # A sign at its edge could join a neighbour and make a mark.
        opened = re.sub(r"\A%|\\?%\Z", "&#37;", unmarked(passage.text.strip()))
        return opened if passage.id == id else _marked(passage)

    return reworded(woven(text, passages, show).strip(), [each for each in passages if each.id != id])


def _lines(source: str) -> list[tuple[str, bool]]:
    """Each line, and whether it starts inside a passage."""
    lines, inside = [], False
    for line in source.split("\n"):
        lines.append((line, inside))
        inside ^= count_marks(line) % 2 == 1
    return lines


def merged_sources(base: str, mine: str, theirs: str) -> str | None:
    """None if the edits overlap, or if together they would move a line into or out of a passage."""
    lines = merged(_lines(base), _lines(mine), _lines(theirs))
    if lines is None:
        return None
    source = "\n".join(line for line, _inside in lines)
    return source if count_marks(source) % 2 == 0 and (not lines or _lines(source) == lines) else None
