"""Describes the form for a model, for templates/parts/controls.html to draw."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.actions import Scene
from rules.fields import Asked, fields_of
from rules.hints import Choice
from rules.translation import _
from rules.values import Value

MOST_CHIPS = 7
MOST_FIELDS_IN_LINE = 2


class Option(NamedTuple):
    value: str
    label: str
    chosen: bool


@dataclass
class Row:
    name: str
    controls: list[Control]
    title: str = ""
    who: str = ""
    filled: bool = False
    removable: bool = True
    spare: bool = False  # out of sight until asked for

    @property
    def extras(self) -> list[Control]:
        """Its optional fields, when there are so many that they are better folded away."""
        optional = [each for each in self.controls if not each.required]
        return optional if len(optional) > MOST_FIELDS_IN_LINE and len(optional) < len(self.controls) else []

    @property
    def essentials(self) -> list[Control]:
        return [each for each in self.controls if each.required] if self.extras else self.controls


@dataclass
class Control:
    # hidden, text, long, number, flag, chips, select, several, texts, group, rows or each
    kind: str
    name: str
    label: str
    hint: str
    required: bool
    value: Any = ""
    low: int | None = None
    high: int | None = None
    longest: int | None = None
    options: list[Option] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    @property
    def roomy(self) -> bool:
        """Its rows have too many fields to sit on one line."""
        return any(
            sum(each.kind != "hidden" for each in row.controls) > MOST_FIELDS_IN_LINE for row in self.rows
        )


def controls(
    model: type[Value],
    values: Mapping[str, Any] | None = None,
    scene: Scene[Any] | None = None,
    prefix: str = "",
) -> list[Control]:
    """`scene` supplies the choices and the game's words; a model that needs neither can do without."""
    values = values or {}
    found = (_control(asked, values.get(asked.name), scene, prefix) for asked in fields_of(model))
    return [control for control in found if control]


def _control(asked: Asked, value: Any, scene: Scene[Any] | None, prefix: str) -> Control | None:
    given = value is not None
    if not given:
        value = asked.default
    hint = _(asked.info.description) if asked.info.description else ""
    control = Control(
        "text", prefix + asked.name, asked.label, hint, asked.required, "" if value is None else value
    )
    control.low, control.high, control.longest = (
        asked.limit("ge"),
        asked.limit("le"),
        asked.limit("max_length"),
    )
    if asked.hidden:
        control.kind = "hidden"
        return None if asked.many or asked.model else control
    if asked.model:
        _fill_rows(control, asked, asked.model, _as_data(value), given, scene)
    elif asked.choices or asked.literals:
        return _with_options(control, asked, scene)
    elif asked.many:
        control.kind = "texts"
        control.value = [*control.value, *[""] * _room(asked, len(control.value), 5)]
    else:
        control.kind = {bool: "flag", int: "number"}.get(asked.type, "long" if asked.long else "text")
    return control


def _as_data(value: Any) -> Any:
    if isinstance(value, Value):
        return value.stored()
    return list(map(_as_data, value)) if isinstance(value, list | tuple) else value


def _room(asked: Asked, used: int, spares: int) -> int:
    """How many empty places to offer after the `used` ones."""
    wanted = max(spares, (asked.count_limit("min_length") or 0) - used)
    return min(wanted, (asked.count_limit("max_length") or used + wanted) - used)


def _with_options(control: Control, asked: Asked, scene: Scene[Any] | None) -> Control | None:
    if asked.choices:
        choices = list(asked.choices.of(scene))
    else:
        keys = {
            str(each): (asked.shown.pattern if asked.shown else "{}").format(each) for each in asked.literals
        }
        choices = [Choice(value, scene.game.word(key) if scene else key) for value, key in keys.items()]
    if not choices and not asked.required:
        return None
    chosen = {str(each) for each in (control.value if asked.many else [control.value])}
    if not asked.many and not asked.required and asked.default in ("", None):
        choices = [Choice("", _("None")), *(choice for choice in choices if choice.value)]
    only = len(choices) == 1 and asked.required
    control.options = [Option(value, label, only or value in chosen) for value, label in choices]
    control.kind = "several" if asked.many else "chips" if len(choices) <= MOST_CHIPS else "select"
    return control


def _fill_rows(
    control: Control, asked: Asked, model: type[Value], value: Any, given: bool, scene: Scene[Any] | None
) -> None:
    if not asked.many:
        control.kind = "group"
        control.rows = [Row(control.name, controls(model, value, scene, f"{control.name}."))]
    elif asked.each and scene:
        control.kind = "each"
        rows = {row.get("who"): row for row in value or ()}
        for who in asked.each.of(scene):
            name = f"{control.name}.{who.ref}"
            inner = controls(model, rows.get(who.ref), scene.acting(who), f"{name}.")
            inner = [each for each in inner if each.name != f"{name}.who"]
            ticked = who.ref in rows if given else asked.each.ticked and who.in_party
            control.rows.append(Row(name, inner, who.name, who.ref, ticked))
    else:
        control.kind = "rows"
        filled = list(value or ())
        spares = 3 if sum(not each.hidden for each in fields_of(model)) > MOST_FIELDS_IN_LINE else 10
        fixed = (asked.count_limit("min_length") or 0) == asked.count_limit("max_length")
        needed = max(asked.count_limit("min_length") or 0, len(filled))
        for index, row in enumerate([*filled, *[None] * _room(asked, len(filled), spares)]):
            name = f"{control.name}.{index}"
            inner = controls(model, row, scene, f"{name}.")
            title = next((each.value for each in inner if each.kind == "text"), "")
            control.rows.append(
                Row(name, inner, title, filled=row is not None, removable=not fixed, spare=index >= needed)
            )
        if not control.roomy:  # chips would wrap in their share of one line
            for each in (each for row in control.rows for each in row.controls if each.kind == "chips"):
                each.kind = "select"
