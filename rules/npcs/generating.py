"""Makes NPCs, rerolls them round their locks, and moves them along the ladder."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from pydantic import Field

from rules.dice import Dice
from rules.errors import Refusal
from rules.npcs.casting import Casting
from rules.npcs.ladder import Brief, Ladder, Rung, ladder_of
from rules.npcs.lists import Concept, Temper, agree, blank_concept, concepts, phrases
from rules.npcs.persona import KINDS, SETTINGS, Kind, Npc, Persona, Setting
from rules.translation import _, gettext_noop
from rules.values import Name, Value

MOST_AT_ONCE = 1000
PERSONA_LOCKS = ("role", "look", "want", "manner")


class Order(Value):
    """What the narrator asks for. With no kind or no setting, any will do."""

    rung: Name = Field(title=gettext_noop("Difficulty"))
    kind: Kind | None = Field(None, title=gettext_noop("Kind"))
    setting: Setting | None = Field(None, title=gettext_noop("Setting"))
    count: int = Field(1, title=gettext_noop("How many"), ge=1, le=MOST_AT_ONCE)
    boss: bool = Field(False, title=gettext_noop("A boss with parts"))


def required_ladder(slug: str) -> Ladder[Any]:
    if ladder := ladder_of(slug):
        return ladder
    raise Refusal(_("That game has no difficulty ladder."))


def _candidates(rung: Rung, kind: Kind | None, setting: Setting | None, boss: bool = False) -> list[Concept]:
    fitting = [
        concept
        for each_kind in ([kind] if kind else KINDS)
        for each_setting in ([setting] if setting else SETTINGS)
        for concept in concepts(each_kind, each_setting)
        if set(concept.tiers) & set(rung.tiers)
    ]
    return [concept for concept in fitting if boss and concept.imposing] or fitting


def generate(
    slug: str, order: Order, dice: Dice, taken: Iterable[str] = (), recent: Iterable[Persona] = ()
) -> list[Npc[Any]]:
    """NPCs legal for the rung. No name is among `taken`, and the words of `recent` ones are avoided."""
    ladder = required_ladder(slug)
    rung = ladder.rung(order.rung)
    if order.boss and not ladder.has_bosses:
        raise Refusal(_("That game has no bosses with parts."), "boss")
    casting = Casting(dice.chance, taken)
    casting.used.update(text.casefold() for each in recent for text in (each.concept, each.want, each.manner))
    # A group belongs in one story, so it shares a setting.
    choices = _candidates(rung, order.kind, order.setting or dice.pick(list(SETTINGS)), order.boss)
    return [
        Npc(
            casting.name(concept),
            casting.persona(concept),
            ladder.write(Brief(rung, concept, dice.chance, order.boss)),
        )
        for concept in (casting.concept(choices) for _npc in range(order.count))
    ]


def make(
    slug: str,
    rung: str,
    dice: Dice,
    *,
    kind: Kind | None = None,
    setting: Setting | None = None,
    taken: Iterable[str] = (),
) -> Npc[Any]:
    return generate(slug, Order.checked({"rung": rung, "kind": kind, "setting": setting}), dice, taken)[0]


def _concept_of(persona: Persona) -> Concept:
    known = (
        concept for concept in concepts(persona.kind, persona.setting) if concept.role == persona.concept
    )
    return next(known, None) or blank_concept(persona.kind, persona.setting, persona.role)


def _temper_of(persona: Persona, locks: Collection[str]) -> Temper:
    kept = [getattr(persona, field) for field in PERSONA_LOCKS if field in locks]
    return frozenset(
        mark
        for topic in ("marks", "wants", "manners")
        for phrase in phrases(persona.kind, persona.setting, topic)
        if any(text.endswith(phrase.text) for text in kept)
        for mark in phrase.temper
    )


def moved(slug: str, npc: Npc[Any], rung: str, dice: Dice) -> Npc[Any]:
    """The same NPC on another rung, changed no more than that demands."""
    ladder = required_ladder(slug)
    target = ladder.rung(rung)
    concept = _concept_of(npc.persona)
    return replace(npc, sheet=ladder.write(Brief(target, concept, dice.chance, was=npc.sheet)))


def rerolled(
    slug: str, npc: Npc[Any], locks: Collection[str], dice: Dice, taken: Iterable[str] = ()
) -> Npc[Any]:
    """A fresh NPC of the same rung, kind and setting, which keeps what is locked.

    A locked look or trait keeps the role as well, since another role might contradict it.
    """
    ladder, old = required_ladder(slug), npc.persona
    if old.concept.casefold() not in old.role.casefold():
        old = old.but(concept="")  # the narrator has made it something else
    rung = ladder.match(npc.sheet).rung
    casting = Casting(dice.chance, [*taken, npc.name])
    casting.used.update(text.casefold() for text in (old.concept, old.want, old.manner))
    temper = _temper_of(old, locks)
    keeps_role = not {"role", "look", *ladder.locks.keys() - ladder.loose}.isdisjoint(locks)
    boss = bool(ladder.is_boss and ladder.is_boss(npc.sheet))
    choices = [each for each in _candidates(rung, old.kind, old.setting, boss) if agree(each.temper, temper)]
    concept = _concept_of(old) if keeps_role or not choices else casting.concept(choices)

    words = {field: getattr(old, field) for field in PERSONA_LOCKS if field in locks}
    if keeps_role:
        words |= {"role": old.role, "concept": old.concept}
    fields = [field for lock, fields in ladder.locks.items() if lock in locks for field in fields]
    sheet = ladder.write(Brief(rung, concept, dice.chance, boss))
    return Npc(
        npc.name if "name" in locks else casting.name(concept),
        casting.persona(concept, temper).but(**words),
        sheet.but(**{field: getattr(npc.sheet, field) for field in fields}),
    )
