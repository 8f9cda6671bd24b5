"""What an action would do, as far as the viewer may know it before the dice are rolled."""

import re
from collections.abc import Iterator
from typing import Any

from django.http import QueryDict

from campaigns.core.viewer import Viewer
from characters.storage import shown_in_play
from rules.actions import Action, Scene
from rules.errors import Refusal
from rules.performing import check_choices
from rules.records import Line, percent
from rules.web.reading import submitted

_PERCENTAGE = re.compile(r"[<>]?\d+%")


def _closed(viewer: Viewer) -> set[str]:
    return {thing.ref for thing in shown_in_play(viewer.campaign) if not viewer.sees_inside(thing)}


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from texts_in(part)


def chance_text(viewer: Viewer, action: Action, scene: Scene[Any]) -> str:
    """Empty if the campaign hides odds, or if they would tell of an NPC's sheet."""
    if not viewer.campaign.shows_odds:
        return ""
    check_choices(action, scene)
    chance = action.chance(scene)
    if chance is None or (not viewer.narrates and _closed(viewer).intersection(texts_in(action.stored()))):
        return ""
    return percent(chance)


def may_read(viewer: Viewer, line: Line) -> bool:
    return viewer.narrates or not _closed(viewer).intersection(line.about)


def preview(viewer: Viewer, model: type[Action], form: QueryDict, scene: Scene[Any]) -> dict[str, Any]:
    """The context for sheets/preview.html. A form that is not yet complete previews nothing."""
    try:
        action = submitted(model, form)
    except Refusal:
        return {}
    return preview_of(viewer, action, scene)


def preview_of(viewer: Viewer, action: Action, scene: Scene[Any]) -> dict[str, Any]:
    try:
        check_choices(action, scene)
        lines = [line for line in action.preview(scene) if may_read(viewer, line)]
        chance = chance_text(viewer, action, scene)
    except Refusal as refusal:
        return {"lines": [str(refusal)]}
    if not viewer.campaign.shows_odds:
        lines = [
            line for line in lines if not any(map(_PERCENTAGE.fullmatch, texts_in(line.stored()["args"])))
        ]
    return {"lines": [viewer.phrase(line) for line in lines], "chance": chance}


def has_preview(model: type[Action]) -> bool:
    return model.preview is not Action.preview or model.chance is not Action.chance
