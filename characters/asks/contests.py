"""A contest gathers each contestant's choices and real dice, and is then rolled once."""

from dataclasses import replace
from typing import Any

from campaigns.core.models import Thing
from campaigns.core.write import Write
from characters.asks.ask import Ask, Part, save
from characters.asks.terms import CONTESTANTS, Wanted
from characters.scenes import record_done, scene_for
from characters.storage import in_play
from rules.actions import Scene
from rules.dice import Dice, TypedDice
from rules.errors import Refusal
from rules.performing import check_choices, perform
from rules.records import Throw
from rules.translation import gettext_noop


def rehearse(wanted: Wanted, scene: Scene[Any], row: dict[str, Any]) -> list[int]:
    """The dice that the actor would roll, found by a contest against themselves that nobody sees."""
    check_choices(wanted.model.checked(row), scene)
    done = wanted.action.checked({CONTESTANTS: [row, row]}).run(replace(scene, dice=Dice()))
    throw = next(entry for entry in done.record.entries if isinstance(entry, Throw))
    return [die.sides for die in throw.dice]


def enter(write: Write, wanted: Wanted, part: Part, scene: Scene[Any], row: dict[str, Any]) -> Part:
    """Real dice are asked for now. Fair ones wait for the contest, so that nobody sees another's first."""
    needed = rehearse(wanted, scene, row)
    if not isinstance(write.dice, TypedDice):
        return part.but(answer=row)
    faces = [(sides, write.dice.roll(sides, gettext_noop("For the contest"))) for sides in needed]
    write.dice.finish()
    return part.but(answer=row, faces=faces)


def _faces(wanted: Wanted, scene: Scene[Any], part: Part) -> list[int] | None:
    """None if the sheet has changed so that the answer no longer fits it."""
    try:
        needed = rehearse(wanted, scene.acting(scene.character(part.id)), part.answer or {})
    except Refusal:
        return None
    if not part.faces:
        return [Dice().roll(sides) for sides in needed]
    return [face for _sides, face in part.faces] if needed == [sides for sides, _face in part.faces] else None


def settle(write: Write, thing: Thing, ask: Ask) -> None:
    """Save the contest, and roll it if everyone is ready. Whoever answers last, it is the narrator's roll."""
    if any(part.waiting for part in ask.parts):
        return save(write, thing, ask)
    wanted = Wanted(write.campaign.game, ask.action)
    things = {each.ref: write.know(each) for each in in_play(write.campaign)}
    seen = scene_for(write.viewer, cast=lambda: list(things.values()))
    scene = replace(
        seen, narrating=True, load_cast=lambda: [replace(each, known=True) for each in seen.load_cast()]
    )
    faces = {part.id: _faces(wanted, scene, part) for part in ask.parts}
    if stale := [part for part in ask.parts if faces[part.id] is None]:
        for part in stale:
            ask = ask.with_part(part.but(answer=None, faces=()))
        return save(write, thing, ask)
    real = any(part.faces for part in ask.parts)
    write.dice = TypedDice(face for own in faces.values() for face in own or ()) if real else Dice()
    write.secret = False
    scene = replace(scene, dice=write.dice)
    contest = wanted.action.checked({**ask.settings, CONTESTANTS: [part.answer for part in ask.parts]})
    done = perform(contest, scene)
    number = write.campaign.last_event + 1
    save(write, thing, ask.but(parts=[part.but(event=number) for part in ask.parts]))
    record_done(write, f"action.{ask.action}", done, scene, things, thing.audience)
    return None
