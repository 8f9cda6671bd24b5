"""Reads the word lists.

`concepts/KIND-SETTING.csv` has a row for each sort of NPC. Its `tiers` are the difficulties it suits, from 1
to 6, and its `build` scores might, grit, speed, wits and charm from 1 to 5. `words/KIND.toml` has names,
marks, wants and manners. A line may end in tempers, such as `+brave -loud`; opposites are never combined.
A concept is also `+quick`, `+clever`, `+big`, `+vast` or `+grim` (or not) by its own figures.
"""

import csv
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from rules.npcs.persona import Kind, Setting

FOLDER = Path(__file__).parent
SIZES = ("tiny", "small", "medium", "large", "giant")
Temper = frozenset[str]


class Build(NamedTuple):
    might: int
    grit: int
    speed: int
    wits: int
    charm: int


class Phrase(NamedTuple):
    text: str
    temper: Temper


@dataclass(frozen=True)
class Concept:
    kind: Kind
    setting: Setting
    role: str
    tiers: range
    build: Build
    size: str
    temper: Temper
    look: str
    strengths: tuple[str, ...]
    weaknesses: tuple[str, ...]
    edges: tuple[str, ...]  # the first is what it is known for
    weapon: str
    armour: str
    parts: tuple[str, ...]
    imposing: bool  # it has parts of its own, so it makes a good boss


def agree(one: Temper, other: Temper) -> bool:
    return not any(("-" if mark[0] == "+" else "+") + mark[1:] in other for mark in one)


def suited(phrases: Iterable[Phrase], temper: Temper) -> list[Phrase]:
    return [phrase for phrase in phrases if agree(phrase.temper, temper)]


@cache
def _words(kind: Kind) -> dict[str, Any]:
    return tomllib.loads((FOLDER / "words" / f"{kind}.toml").read_text(encoding="utf-8"))


def _split(text: str, separator: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(separator))))


def _phrase(line: str) -> Phrase:
    words = line.split()
    temper = frozenset(word for word in words if word[0] in "+-")
    return Phrase(" ".join(word for word in words if word not in temper), temper)


@cache
def phrases(kind: Kind, setting: Setting, topic: str) -> tuple[Phrase, ...]:
    lists = _words(kind)[topic]
    return tuple(map(_phrase, _split(lists["any"] + lists.get(setting, ""), "\n")))


@cache
def _names(kind: Kind, setting: Setting, part: str) -> tuple[Phrase, ...]:
    return tuple(map(_phrase, _split(_words(kind)[part][setting], ",")))


def names(kind: Kind, setting: Setting, temper: Temper = frozenset()) -> list[list[str]]:
    """The first names and the second names that suit a temper."""
    parts = (suited(_names(kind, setting, part), temper) for part in ("first_names", "second_names"))
    return [[name.text for name in part] for part in parts]


def _concept(kind: Kind, setting: Setting, row: dict[str, str]) -> Concept:
    lowest, highest = map(int, row["tiers"].split("-"))
    build = Build(*map(int, row["build"]))
    scored = {"quick": build.speed, "clever": build.wits, "big": SIZES.index(row["size"]) + 1}
    implied = [("+" if score > 3 else "-") + mark for mark, score in scored.items() if score != 3]
    implied += ["+grim"] * (lowest >= 3) + ["-grim"] * (lowest == 1) + ["+vast"] * (row["size"] == "giant")
    return Concept(
        kind=kind,
        setting=setting,
        role=row["role"].capitalize(),
        tiers=range(lowest, highest + 1),
        build=build,
        size=row["size"],
        temper=frozenset([*row["temper"].split(), *implied]),
        look=row["look"],
        strengths=_split(row["strengths"], ";"),
        weaknesses=_split(row["weaknesses"], ";"),
        edges=_split(row["edges"], ";"),
        weapon=row["weapon"],
        armour=row["armour"],
        parts=_split(row["parts"], ";") or _split(_words(kind)["parts"], ","),
        imposing=bool(row["parts"]),
    )


@cache
def concepts(kind: Kind, setting: Setting) -> tuple[Concept, ...]:
    with (FOLDER / "concepts" / f"{kind}-{setting}.csv").open(encoding="utf-8", newline="") as rows:
        return tuple(_concept(kind, setting, row) for row in csv.DictReader(rows, delimiter="|"))


def blank_concept(kind: Kind, setting: Setting, role: str) -> Concept:
    """For a role of the narrator's own: nothing in it can contradict them."""
    blanks = dict.fromkeys(("temper", "look", "strengths", "weaknesses", "armour", "parts"), "")
    plain = {"tiers": "1-6", "build": "33333", "size": "medium", "weapon": "Whatever is to hand"}
    return _concept(kind, setting, {**blanks, **plain, "role": role[:120], "edges": "grit;cunning;luck"})
