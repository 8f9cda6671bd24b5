"""The book's six difficulties."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from rules.aoad.rolls import SIZES, stepped
from rules.aoad.sheet import ABILITIES, Ability, Adventurer, Gear
from rules.npcs.ladder import Brief, Entry, Ladder, Rung, exactly, six_rungs
from rules.translation import _, gettext_noop


class Difficulty(NamedTuple):
    sides: int
    strengths: int
    weaknesses: int


DIFFICULTIES = {
    1: Difficulty(12, 1, 3),
    2: Difficulty(16, 1, 2),
    3: Difficulty(20, 2, 1),
    4: Difficulty(24, 3, 1),
    5: Difficulty(30, 4, 2),
    6: Difficulty(36, 5, 2),
}


def _resized(ability: Ability, base: int) -> Ability:
    """Any Damage already taken stays."""
    return ability.but(base=base, current=stepped(base, (ability.current - ability.base) // 2))


def write(brief: Brief[Adventurer]) -> Adventurer:
    difficulty, concept, was = DIFFICULTIES[brief.tier], brief.concept, brief.was
    build = concept.build
    leanings = (build.wits, (2 * build.might + build.speed) / 3, (build.grit + build.charm) / 2)
    start = [ability.base // 2 for ability in was.abilities.values()] if was else None
    halves = brief.share(difficulty.sides // 2, leanings, range(SIZES[0] // 2, SIZES[-1] // 2 + 1), start)
    tools = [Gear(id=brief.new_id(), name=concept.weapon, kind="tool")] if concept.kind == "person" else []
    sheet = was or Adventurer(items=tuple(tools))
    return sheet.but(
        **{
            name: _resized(sheet.ability(name), 2 * half)
            for name, half in zip(ABILITIES, halves, strict=True)
        },
        strengths=brief.traits("strengths", difficulty.strengths, sheet.strengths),
        weaknesses=brief.traits("weaknesses", difficulty.weaknesses, sheet.weaknesses),
    )


def legal(rung: Rung, sheet: Adventurer) -> bool:
    return (len(sheet.strengths), len(sheet.weaknesses)) == DIFFICULTIES[rung.tiers[0]][1:]


def block(sheet: Adventurer) -> Iterable[Entry]:
    dice = _("Cunning d{cunning} · Vigour d{vigour} · Willpower d{willpower}")
    yield Entry(_("Abilities"), dice.format_map(facts(sheet)["abilities"]), "abilities")
    yield Entry(_("Strengths"), " · ".join(sheet.strengths), "strengths")
    yield Entry(_("Weaknesses"), " · ".join(sheet.weaknesses), "weaknesses")
    yield Entry(_("Gear"), " · ".join(item.name for item in sheet.items), "gear")


def facts(sheet: Adventurer) -> dict[str, Any]:
    return {
        "abilities": {name: ability.base for name, ability in sheet.abilities.items()},
        "strengths": list(sheet.strengths),
        "weaknesses": list(sheet.weaknesses),
        "gear": [item.name for item in sheet.items],
    }


LADDER = Ladder[Adventurer](
    columns=(gettext_noop("Sides in all"), gettext_noop("Strengths"), gettext_noop("Weaknesses")),
    rungs=six_rungs((exactly(row.sides), row) for row in DIFFICULTIES.values()),
    ours=False,
    note=gettext_noop("A new adventurer has 24 sides, the same as a Troublesome NPC."),
    write=write,
    measure=lambda sheet: sum(ability.base for ability in sheet.abilities.values()),
    legal=legal,
    block=block,
    facts=facts,
    locks={
        "abilities": ABILITIES,
        "strengths": ("strengths",),
        "weaknesses": ("weaknesses",),
        "gear": ("items",),
    },
    loose=("abilities",),
    wear={"current": "base"},
    editable=(*ABILITIES, "strengths", "weaknesses", "items", "coins"),
)
