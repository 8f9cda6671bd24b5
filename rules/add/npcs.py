"""Our ladder for A.D.D, by point total, and bosses with parts."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rules.add.rolls import BONUSES, HIGHEST_STAT, Bonus
from rules.add.sheet import STATS, Fighter, Gear, Hero, Part, Stat
from rules.npcs.ladder import Brief, Entry, Ladder, exactly, six_rungs
from rules.translation import _, gettext_noop


class Difficulty(NamedTuple):
    points: int
    weapon: int  # gear tiers
    armour: int


DIFFICULTIES = {
    1: Difficulty(12, 1, 1),
    2: Difficulty(18, 1, 1),
    3: Difficulty(27, 2, 1),
    4: Difficulty(36, 2, 2),
    5: Difficulty(45, 3, 2),
    6: Difficulty(54, 4, 3),
}
TALENT = 4  # how far any NPC leans towards its sixth stat, on the scale of a concept's build
SCORES = range(1, HIGHEST_STAT + 1)


def _bonus(brief: Brief[Hero], tier: int, was: Bonus | None) -> Bonus:
    if was and BONUSES[was].tier == tier:
        return was
    bonuses = [bonus for bonus, worth in BONUSES.items() if worth.tier == tier]
    return brief.chance.choice(bonuses[: brief.tier])  # a petty foe's stick is never +3


def _scores(
    brief: Brief[Hero], points: int, leanings: Sequence[float], was: Fighter | None
) -> dict[Stat, int]:
    start = list(was.scores.values()) if was else None
    return dict(zip(STATS, brief.share(points, leanings, SCORES, start), strict=True))


def _gear(brief: Brief[Hero]) -> list[Gear]:
    concept, build = brief.concept, brief.concept.build
    stat: Stat = "strength" if build.might >= build.speed else "agility"
    if max(build.might, build.speed) < 3 and concept.tiers[-1] > 3:
        stat = "sixth"  # a frail but dangerous foe fights with its talent
    weapon = Gear(id=brief.new_id(), name=concept.weapon, kind="weapon", stat=stat)
    return [
        weapon,
        *([Gear(id=brief.new_id(), name=concept.armour, kind="armour")] if concept.armour else []),
    ]


def _parts(brief: Brief[Hero], parts: Sequence[Part]) -> list[Part]:
    """Each part stands one rung below the whole. They take turns at hitting hard, being quick and lasting."""
    difficulty = DIFFICULTIES[max(brief.tier - 1, 1)]
    roles = ((5, 3, 3, 2, 1, 3), (3, 3, 5, 2, 1, 3), (4, 5, 2, 2, 1, 3))
    whole = (*brief.concept.build, TALENT)  # so that even a golem's quickest part is slow
    builds = [[(own + shared) / 2 for own, shared in zip(role, whole, strict=True)] for role in roles]
    return [
        part.but(
            **_scores(brief, difficulty.points, builds[index % len(builds)], part),
            weapon=_bonus(brief, difficulty.weapon, part.weapon),
            armour=_bonus(brief, difficulty.armour, part.armour)
            if brief.concept.armour or part.armour
            else None,
        )
        for index, part in enumerate(parts)
    ]


def write(brief: Brief[Hero]) -> Hero:
    difficulty, concept = DIFFICULTIES[brief.tier], brief.concept
    scores = _scores(brief, difficulty.points, (*concept.build, TALENT), brief.was)
    sheet = brief.was or Hero(
        sixth_name=concept.edges[0].capitalize(),
        sixth_scope=" · ".join(concept.strengths[:3]),
        mana_exempt="magic" not in concept.edges,
        defence="dodge" if scores["agility"] > scores["resilience"] and not concept.armour else "block",
        items=tuple(_gear(brief)),
        parts=tuple(Part(id=brief.new_id(), name=name) for name in concept.parts if brief.boss),
    )
    tiers = {"weapon": difficulty.weapon, "armour": difficulty.armour}
    items = [
        each.but(bonus=_bonus(brief, tiers[each.kind], each.bonus)) if each.kind in tiers else each
        for each in sheet.items
    ]
    return sheet.but(**scores, items=items, parts=_parts(brief, sheet.parts))


def _stat_line(fighter: Fighter) -> str:
    line = _("STR {strength} · RES {resilience} · AGI {agility} · WIS {wisdom} · SOC {social}")
    return line.format_map({str(stat): score for stat, score in fighter.scores.items()})


def _gear_line(gear: Iterable[Gear]) -> str:
    return " · ".join(f"{piece.name} {piece.bonus or ''}".strip() for piece in gear)


def block(sheet: Hero) -> Iterable[Entry]:
    yield Entry(
        _("Stats"), f"{_stat_line(sheet)} · {sheet.sixth_name or _('Sixth stat')} {sheet.sixth}", "stats"
    )
    derived = (
        _("{points} points · Move {move}")
        if sheet.parts
        else _("{points} points · Health {health} · Move {move}")
    )
    yield Entry(_("In all"), derived.format(points=sheet.points, health=sheet.full_health, move=sheet.move))
    yield Entry(sheet.sixth_name or _("Sixth stat"), sheet.sixth_scope, "sixth")
    if not sheet.parts:
        yield Entry(_("Gear"), _gear_line(sheet.items), "gear")
    for index, part in enumerate(sheet.parts):
        health = _("Health {health}").format(health=part.full_health)
        text = " · ".join(filter(None, [health, _stat_line(part), _gear_line(part.gear)]))
        yield Entry(part.name, text, "" if index else "parts")


def _figures(fighter: Fighter) -> dict[str, Any]:
    return {
        "stats": fighter.scores,
        "points": fighter.points,
        "health": fighter.full_health,
        "move": fighter.move,
        "defence": fighter.defence,
        "gear": [{"name": piece.name, "kind": piece.kind, "bonus": piece.bonus} for piece in fighter.gear],
    }


def facts(sheet: Hero) -> dict[str, Any]:
    return {
        **_figures(sheet),
        "sixth_stat": {"name": sheet.sixth_name, "scope": sheet.sixth_scope},
        "parts": [{"name": part.name, **_figures(part)} for part in sheet.parts],
    }


LADDER = Ladder[Hero](
    columns=(gettext_noop("Points"), gettext_noop("Weapon tier"), gettext_noop("Armour tier")),
    rungs=six_rungs((exactly(row.points), row) for row in DIFFICULTIES.values()),
    ours=True,
    note=gettext_noop("A new hero has 27 points. Each part of a boss stands one rung below the whole."),
    write=write,
    measure=lambda sheet: sheet.points,
    block=block,
    facts=facts,
    locks={
        "stats": (*STATS, "defence"),
        "sixth": ("sixth_name", "sixth_scope", "mana_exempt"),
        "gear": ("items",),
        "parts": ("parts",),
    },
    loose=("stats",),
    is_boss=lambda sheet: bool(sheet.parts),
    wear={"damage": ""},
    editable=(*STATS, "sixth_name", "sixth_scope", "defence", "mana_exempt", "items", "parts", "coins"),
)
