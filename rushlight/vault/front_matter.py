"""A note's properties. Each is read alone, so that one piece of broken YAML does not lose the rest."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

lazy import yaml

from campaigns.journal.pages import STATUSES
from rushlight.vault.syntax import OURS, obsidian_tag

LONGEST_PROPERTY = 10_000

_BLOCK = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$\n?", re.S | re.M)
_KEY = re.compile(r"^[\"']?(\w[^:\n\"']{0,60})[\"']?:(?!//)", re.M)
_BLANK = re.compile(r"(?:[\s\"'\[\]-]|^#.*)*+", re.M)
_SPELLINGS = {"tag": "tags", "alias": "aliases"}
_KNOWN = {"title", "type", "status", "tags", "tag-names", "aliases", OURS}
_LOOKS = {"cssclass", "cssclasses", "obsidianuimode"}


@dataclass
class FrontMatter:
    title: str = ""
    type: str = ""
    status: str = "active"
    tags: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    ours: bool = False
    others: list[str] = field(default_factory=list)  # as they were written
    broken: bool = False


@cache
def _types() -> dict[str, str]:
    listed = tomllib.loads(Path(__file__).with_name("page_types.toml").read_text("utf-8"))
    return {word: type for type, words in listed.items() for word in words}


def type_among(names: Iterable[str]) -> str:
    """The first type of page that one of these names suggests, as "02 - NPCs" does."""
    words = (name.lower().strip("0123456789 ._-") for name in names)
    return next(
        filter(None, (_types().get(word) or _types().get(word.removesuffix("s")) for word in words)), ""
    )


def _parsed(source: str) -> str | list[str] | None:
    """None if it is neither text nor a list. Every value stays text, so that "no" and 007 are kept."""
    if len(source) > LONGEST_PROPERTY:
        return None
    try:
        value = yaml.load("key: " + re.sub(r"(?m)^\t+", "  ", source), yaml.BaseLoader)["key"]
    except yaml.YAMLError, RecursionError, ValueError, OverflowError:
        return None
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        return value
    return value if isinstance(value, str) else None


def _tags(value: str | list[str]) -> list[str]:
    if isinstance(value, str):
        return value.split("," if "," in value else None)
    return [tag for each in value for tag in each.split(",")]


def _take(front: FrontMatter, key: str, value: str | list[str]) -> bool:
    """Whether the journal has a place for it."""
    first = value if isinstance(value, str) else next(iter(value), "")
    if key == "tags":
        front.tags += filter(None, (tag.strip().lstrip("#") for tag in _tags(value)))
    elif key == "aliases":
        front.aliases += value.split(",") if isinstance(value, str) else value
    elif key == "tag-names":
        names = {obsidian_tag(name): name for name in value}
        front.tags = [names.get(tag, tag) for tag in front.tags]
    elif key == "title" and first == value:
        front.title = first
    elif key == "type":
        front.type = type_among([first])
        return first.lower() == front.type
    elif key == "status" and front.type == "quest" and first.lower() in STATUSES:
        front.status = first.lower()
    elif key == OURS:
        front.ours = True
    else:
        return False
    return True


def read_front_matter(text: str) -> tuple[FrontMatter, str]:
    """The properties, and the rest of the note."""
    front, block = FrontMatter(), _BLOCK.match(text)
    if not block:
        return front, text
    source = block[1]
    keys = list(_KEY.finditer(source))
    if not _BLANK.fullmatch(source[: keys[0].start()] if keys else source) or (not keys and "#" in source):
        return front, text  # prose between two rules
    ends = [*(key.start() for key in keys[1:]), len(source)]
    properties = zip(keys, ends, strict=False)
    for key, end in sorted(properties, key=lambda each: each[0][1].lower() != "type"):  # a status needs it
        name, written = key[1].strip().lower(), source[key.end() : end]
        name = _SPELLINGS.get(name, name)
        if name == "tags":  # YAML would take #npc for a comment
            written = re.sub(r"(?<![^\s\[,])#(?=\w)", "", written)
        if name in _LOOKS or (name not in ("title", "tags", "aliases") and _BLANK.fullmatch(written)):
            continue
        value = _parsed(written) if name in _KNOWN else None
        front.broken |= name in _KNOWN and value is None
        if value is None or not _take(front, name, value):
            front.others.append(source[key.start() : end].strip())
    if not front.ours and re.search("<%|{{", front.title):  # a template's blank
        front.title = ""
    return front, text[block.end() :]
