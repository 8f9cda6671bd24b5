"""Runs an action, after the checks that hold for every one."""

from dataclasses import replace
from typing import Any

from rules.actions import Action, Done, Scene
from rules.errors import Refusal
from rules.fields import fields_of
from rules.records import Line
from rules.translation import _
from rules.values import Value


def obstacle(action: type[Action], scene: Scene[Any]) -> str:
    """Why this action cannot be taken in this scene; "" if it can."""
    if action.narrators_only and not scene.narrating:
        return _("Only the {narrator} can do that.").format(narrator=_(scene.game.narrator_title))
    if scene.actor and scene.actor.status != "active" and action.rolls:
        return _("{name} has left the story.").format(name=scene.actor.name)
    return action.barred(scene)


def check_choices(value: Value, scene: Scene[Any]) -> None:
    """Refuse a parameter that the form would not have offered."""
    for field in fields_of(type(value)):
        given = getattr(value, field.name)
        each = given if field.many else (given,)
        if field.each:
            offered = {character.ref: character for character in field.each.of(scene)}
            if len({row.who for row in each} & offered.keys()) < len(each):
                raise Refusal(_("{field}: choose each once, from those in play.").format(field=field.label))
            for row in each:
                check_choices(row, scene.acting(offered[row.who]))
        elif field.model:
            for row in filter(None, each):
                check_choices(row, scene)
        elif field.choices and (chosen := {one for one in each if field.required or one not in ("", None)}):
            if not chosen <= {choice.value for choice in field.choices.of(scene)}:
                reason = _("{field}: that is not one of the choices now.").format(field=field.label)
                raise Refusal(reason, field.name)
            if field.many and len(set(each)) < len(each):
                raise Refusal(_("{field}: choose each once.").format(field=field.label), field.name)


def perform(action: Action, scene: Scene[Any]) -> Done:
    if reason := obstacle(type(action), scene):
        raise Refusal(reason)
    check_choices(action, scene)
    return action.run(scene)


def with_effects(done: Done, scene: Scene[Any]) -> Done:
    """Add to the record whatever the rules now make of the changed sheets, such as a new overload."""
    fresh: list[Line] = []
    for ref, sheet in done.sheets.items():
        character = scene.actor if scene.actor and scene.actor.ref == ref else scene.character(ref)
        before = {line.key for line in scene.game.effects(scene.acting(character))}
        after = scene.game.effects(scene.acting(replace(character, sheet=sheet)))
        fresh += [line for line in after if line.key not in before]
    return replace(done, record=done.record.but(entries=(*done.record.entries, *fresh))) if fresh else done
