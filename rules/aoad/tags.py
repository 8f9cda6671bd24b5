"""What on a sheet can be tagged in a roll."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.actions import Scene
from rules.aoad.sheet import Adventurer
from rules.hints import Choice


class Tag(NamedTuple):
    id: str
    name: str
    kind: str  # skill, practice, perk, flaw, tool, strength or weakness


def tags(sheet: Adventurer) -> Iterator[Tag]:
    for job in sheet.jobs:
        yield from (Tag(f"{job.id}-{index}", skill, "skill") for index, skill in enumerate(job.skills))
        yield Tag(f"{job.id}-perk", job.perk, "perk")
        yield Tag(f"{job.id}-flaw", job.flaw, "flaw")
    yield from (Tag(feature.id, feature.name, feature.kind) for feature in sheet.features)
    for skill in sheet.training:
        if skill.learned or skill.practising:
            yield Tag(skill.id, skill.name, "skill" if skill.learned else "practice")
    for item in sheet.items:
        if item.skill:
            yield Tag(f"{item.id}-skill", item.skill, "skill")
        if item.kind == "tool":
            yield Tag(item.id, item.name, "tool")
    yield from (Tag(f"strength-{index}", name, "strength") for index, name in enumerate(sheet.strengths))
    yield from (Tag(f"weakness-{index}", name, "weakness") for index, name in enumerate(sheet.weaknesses))


def helpful(scene: Scene[Adventurer]) -> list[Choice]:
    found = sorted(tags(scene.me.sheet), key=lambda tag: tag.kind == "flaw")
    practice = scene.game.word("tag.practice")
    return [
        Choice(tag.id, practice.format(name=tag.name) if tag.kind == "practice" else tag.name)
        for tag in found
        if tag.kind != "weakness"
    ]


def hindering(scene: Scene[Adventurer]) -> list[Choice]:
    return [Choice(tag.id, tag.name) for tag in tags(scene.me.sheet) if tag.kind in ("flaw", "weakness")]
