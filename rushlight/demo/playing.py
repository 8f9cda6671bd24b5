"""Plays one line of a demo's script."""

from collections.abc import Mapping
from typing import Any

from campaigns.core.models import Thing
from campaigns.core.write import Write
from campaigns.log.talk import Talk, speak
from characters.scenes import act, action_named, scene_for
from rules.actions import Scene
from rules.fields import fields_of
from rules.values import Value


def _filled(model: type[Value], given: Mapping[str, Any], scene: Scene[Any]) -> dict[str, Any]:
    """Replace "@Name" by that character's ref, and "~Label" by the choice with that label."""
    refs = {f"@{character.name}": character.ref for character in scene.cast}
    fields = {field.name: field for field in fields_of(model)}

    def fill(name: str, value: Any) -> Any:
        field = fields[name]
        if isinstance(value, list):
            return [fill(name, each) for each in value]
        if isinstance(value, dict) and field.model:
            return _filled(
                field.model, value, scene.acting(scene.character(refs[value["who"]])) if field.each else scene
            )
        if isinstance(value, str) and value.startswith("~") and field.choices:
            choices = sorted(field.choices.of(scene), key=lambda choice: len(choice.label))
            return [choice.value for choice in choices if value[1:] in choice.label][0]  # noqa: RUF015
        return refs.get(value, value) if isinstance(value, str) else value

    return {name: fill(name, value) for name, value in given.items()}


def play(write: Write, line: Mapping[str, Any], thing: Thing | None) -> None:
    if "say" in line:
        speak(write, Talk(text=line["say"]))
        return
    action = action_named(write.viewer, line["do"], thing)
    params = _filled(action, line.get("with", {}), scene_for(write.viewer, thing))
    act(write, line["do"], action.checked(params), thing)
