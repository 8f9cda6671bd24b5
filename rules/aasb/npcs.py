"""Our ladder for As Above, So Below: 3d6 abilities, nudged into a band, and more HP higher up."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from rules.aasb.sheet import ABILITIES, Background, Gear, GearKind, Hunter
from rules.npcs.ladder import Brief, Entry, Ladder, Rung, six_rungs
from rules.translation import _, gettext_noop


class Difficulty(NamedTuple):
    abilities: range  # all three added up
    hp: range
    weapon: GearKind
    hide: int  # natural armour, for a creature that has any


DIFFICULTIES = {
    1: Difficulty(range(15, 23), range(1, 4), "gear", 0),
    2: Difficulty(range(23, 29), range(1, 5), "simple_weapon", 1),
    3: Difficulty(range(29, 35), range(1, 7), "simple_weapon", 1),
    4: Difficulty(range(35, 41), range(4, 10), "martial_weapon", 1),
    5: Difficulty(range(41, 47), range(7, 13), "martial_weapon", 2),
    6: Difficulty(range(47, 53), range(11, 17), "martial_weapon", 3),
}
SCORES = range(3, 19)
FIRST_IN_MAIL = 3  # a new character's tier: below it, a person's armour is only for show


def _rolled(brief: Brief[Hunter], leanings: tuple[float, ...]) -> list[int]:
    """Three rolls of 3d6, the best going where the concept leans most."""
    rolls = sorted(sum(brief.chance.randint(1, 6) for _die in range(3)) for _ability in ABILITIES)
    order = sorted(range(len(leanings)), key=leanings.__getitem__)
    return [rolls[order.index(index)] for index in range(len(leanings))]


def _blank(brief: Brief[Hunter]) -> Hunter:
    concept = brief.concept
    background = concept.role if concept.kind == "person" else concept.edges[0].capitalize()
    carried = [concept.weapon, concept.armour if concept.kind == "person" else ""]
    return Hunter(
        backgrounds=(Background(id=brief.new_id(), name=background or concept.edges[0]),),
        items=tuple(Gear(id=brief.new_id(), name=name) for name in carried if name),
    )


def write(brief: Brief[Hunter]) -> Hunter:
    difficulty, concept, was = DIFFICULTIES[brief.tier], brief.concept, brief.was
    build, person = concept.build, concept.kind == "person"
    leanings = ((2 * build.might + build.grit) / 3, build.speed, (build.wits + build.charm) / 2)
    start = [getattr(was, ability) for ability in ABILITIES] if was else _rolled(brief, leanings)
    scores = brief.share(brief.chance.choice(difficulty.abilities), leanings, SCORES, start)
    hp = brief.chance.choice(difficulty.hp)
    if was:
        hp = max(hp, was.max_hp) if sum(scores) > sum(start) else min(hp, was.max_hp)
        hp = min(max(hp, difficulty.hp[0]), difficulty.hp[-1])
    sheet = was or _blank(brief)
    kinds = {
        concept.weapon: difficulty.weapon,
        concept.armour: "mail" if brief.tier >= FIRST_IN_MAIL else "gear",
    }
    return sheet.but(
        **dict(zip(ABILITIES, scores, strict=True)),
        max_hp=hp,
        hp=max(hp - (sheet.max_hp - sheet.hp), 0),
        natural_armour=difficulty.hide if concept.armour and not person else sheet.natural_armour,
        items=[item.but(kind=kinds.get(item.name, item.kind)) for item in sheet.items],
    )


def legal(rung: Rung, sheet: Hunter) -> bool:
    return sheet.max_hp in DIFFICULTIES[rung.tiers[0]].hp


def block(sheet: Hunter) -> Iterable[Entry]:
    scores = _("Strength {strength} · Dexterity {dexterity} · Willpower {willpower}")
    yield Entry(_("Abilities"), scores.format_map(facts(sheet)["abilities"]), "abilities")
    yield Entry(_("HP"), str(sheet.max_hp), "hp")
    yield Entry(_("Background"), " · ".join(each.name for each in sheet.backgrounds), "background")
    gear = [f"{item.name} d{item.die}" if item.die else item.name for item in sheet.items]
    armour = [_("Armour {armour}").format(armour=sheet.armour)] if sheet.armour else []
    yield Entry(_("Gear"), " · ".join(gear + armour), "gear")


def facts(sheet: Hunter) -> dict[str, Any]:
    return {
        "abilities": {ability: getattr(sheet, ability) for ability in ABILITIES},
        "hp": sheet.max_hp,
        "armour": sheet.armour,
        "backgrounds": [each.name for each in sheet.backgrounds],
        "gear": [item.name for item in sheet.items],
    }


def _span(band: range) -> str:
    return f"{band[0]}–{band[-1]}"


LADDER = Ladder[Hunter](
    columns=(gettext_noop("Abilities in all"), gettext_noop("HP")),
    rungs=six_rungs((row.abilities, (_span(row.abilities), _span(row.hp))) for row in DIFFICULTIES.values()),
    ours=True,
    note=gettext_noop(
        "A new character is Moderate on average. Weapon dice and armour serve our combat rules."
    ),
    write=write,
    measure=lambda sheet: sheet.strength + sheet.dexterity + sheet.willpower,
    legal=legal,
    block=block,
    facts=facts,
    locks={
        "abilities": ABILITIES,
        "hp": ("hp", "max_hp"),
        "background": ("backgrounds",),
        "gear": ("items", "natural_armour"),
    },
    loose=("abilities", "hp"),
    wear={"hp": "max_hp"},
    editable=(*ABILITIES, "max_hp", "natural_armour", "backgrounds", "items", "coins"),
)
