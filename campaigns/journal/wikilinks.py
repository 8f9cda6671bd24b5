"""The syntax of [[links]] and embedded pictures."""

import re
from typing import NamedTuple

from campaigns.core.models import LONGEST_NAME, Thing
from campaigns.search.folding import fold

# In a table the bar is written "\|".
LINK = re.compile(r"\[\[([^\[\]|\n]{1,400}?)(?:\\?\|([^\[\]\n]{0,400}))?\]\]")
PICTURE = "picture:"
EMBED = re.compile(rf"\]\(({PICTURE}[a-z0-9]{{1,40}})")
# [[~ref|label]] picks out one thing, where its title would not.
BY_REF = "~"


class Written(NamedTuple):
    name: str
    heading: str
    label: str

    @classmethod
    def of(cls, match: re.Match[str]) -> Written:
        name, _hash, heading = match[1].partition("#")
        return cls(name.strip(), heading.strip(), (match[2] or "").strip())

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def text(self) -> str:
        return self.label or " › ".join(filter(None, (self.name, self.heading)))


def key_of(name: str) -> str:
    return " ".join(fold(name).split())[:LONGEST_NAME]


def keys_in(text: str) -> set[str]:
    """The names that a text links to, and the pictures that it embeds."""
    names = {key for match in LINK.finditer(text) if (key := Written.of(match).key)}
    return {key for key in names if not key.startswith(PICTURE)} | set(EMBED.findall(text))


def link_to(thing: Thing, *, by_ref: bool = False) -> str:
    """Markdown for a link to a page or character."""
    if by_ref or re.search(rf"[\[\]|#]|%%|^{BY_REF}|^{PICTURE}", thing.name, re.I):
        label = re.sub(r"[\[\]]|%(?=%)", "", thing.name)
        return f"[[{BY_REF}{thing.ref}|{label}]]"
    return f"[[{thing.name}]]"
