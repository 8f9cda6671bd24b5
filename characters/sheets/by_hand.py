"""Setting a sheet's values by hand. Only what was edited is written, so two edits do not undo each other."""

import json
from collections.abc import Iterator
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.core.changes import Change, Overtaken, applied, differences
from campaigns.core.models import Thing
from campaigns.core.write import Write, who
from characters.scenes import character_of, scene_for
from rules.actions import Scene
from rules.errors import Refusal
from rules.fields import fields_of
from rules.hints import ForNpcs
from rules.records import Line, Record, say, term
from rules.sheets import Sheet
from rules.values import Value
from rules.web.controls import Control, controls
from rules.web.reading import read


def sheet_controls(scene: Scene[Any], sheet: dict[str, Any], *, npc: bool) -> list[Control]:
    model: type[Value] = scene.game.sheet
    left_out = {
        field.name for field in fields_of(model) if field.hidden or (ForNpcs in field.hints and not npc)
    }
    found = [control for control in controls(model, sheet, scene) if control.name not in left_out]
    return sorted(found, key=lambda control: control.name in Sheet.model_fields)  # the game's own come first


def wording(found: list[Control]) -> list[Control]:
    """Only the text that is already there, which is what a player may correct."""
    kept = []
    for control in found:
        control.rows = [row for row in control.rows if row.filled or control.kind == "group"]
        for row in control.rows:
            row.controls, row.removable = wording(row.controls), False
        control.rows = [row for row in control.rows if any(each.kind != "hidden" for each in row.controls)]
        if control.kind == "texts":
            control.value = list(filter(None, control.value))
        if (
            control.rows
            or control.kind in ("text", "long", "hidden")
            or (control.kind == "texts" and control.value)
        ):
            kept.append(control)
    return kept


def _names(found: list[Control]) -> Iterator[str]:
    for control in found:
        yield control.name
        for row in control.rows:
            yield from _names(row.controls)


def edited_changes(scene: Scene[Any], form: QueryDict, *, npc: bool, text_only: bool) -> list[Change]:
    """What the form changes, against the sheet that it was opened with (`_was`)."""
    model = scene.game.sheet
    try:
        was = model.checked(json.loads(form.get("_was", ""))).stored()
    except ValueError, RecursionError:
        raise Refusal(_("This form is out of date. Open it again.")) from None
    if text_only:
        allowed = set(_names(wording(sheet_controls(scene, was, npc=npc))))
        form = form.copy()
        for name in form.keys() - allowed:
            del form[name]
    changes = list(differences(was, model.checked(read(model, form, was)).stored()))
    if text_only and not all(_is_rewording(change.get("before"), change.get("after")) for change in changes):
        raise Refusal(_("You can correct the wording here. Ask your narrator to add or remove things."))
    return changes


def _is_rewording(before: Any, after: Any) -> bool:
    if isinstance(before, list) and isinstance(after, list):
        return len(before) == len(after) and all(map(_is_rewording, before, after, strict=True))
    return isinstance(before, str) and isinstance(after, str)


def set_by_hand(write: Write, thing: Thing, form: QueryDict) -> None:
    scene = scene_for(write.viewer, thing)
    model, now = scene.game.sheet, scene.me.sheet.stored()
    changes = edited_changes(scene, form, npc=scene.me.npc, text_only=not write.viewer.narrates)
    try:
        sheet = model.checked(applied(now, changes))
    except Overtaken as overtaken:
        field = ", ".join(map(_, _titles(model, overtaken.change["path"])))
        raise Refusal(
            _("{field} changed while you were editing. Open the form again to see it.").format(field=field)
        ) from None
    if changes:
        write.update(thing, data={**thing.data, "sheet": sheet.stored()})
        me = character_of(write.viewer, thing)
        lines = [_told(model, change).but(about=[me.ref]) for change in changes]
        write.log(
            "character.edited",
            Record(title=say("character.edited", who=who(thing), about=[me]), entries=tuple(lines)),
        )


def _titles(root: type[Value], path: list[Any]) -> list[str]:
    model: type[Value] | None = root
    titles = []
    for step in path:
        if model and (field := next((each for each in fields_of(model) if each.name == step), None)):
            titles.append(field.info.title or field.name)
            model = field.model
    return titles


def _plain(value: Any) -> str:
    if isinstance(value, dict):
        return next(
            (text for key, text in value.items() if key != "id" and isinstance(text, str) and text), "…"
        )
    if isinstance(value, list):
        return ", ".join(map(_plain, value)) or "—"
    if isinstance(value, bool):
        return "✓" if value else "—"
    return "—" if value in (None, "") else str(value)[:200]


def _told(model: type[Value], change: Change) -> Line:
    field = [term(title) for title in _titles(model, change["path"])]
    return say(
        "character.field", field=field, before=_plain(change.get("before")), after=_plain(change.get("after"))
    )
