"""Reads a submitted form into the shape of a model. Nested fields have dotted names: `jobs.0.title`."""

from collections.abc import Mapping
from typing import Any

from django.http import QueryDict

from rules.fields import Asked, fields_of
from rules.values import Value

REMOVE = "_remove"
_LEFT_OUT = object()


def submitted[V: Value](model: type[V], form: QueryDict) -> V:
    return model.checked(read(model, form))


def read(model: type[Value], form: QueryDict, base: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """Unchecked values. Whatever the form leaves out keeps its value from `base`."""
    tree: dict[str, Any] = {}
    for name, texts in form.lists():
        node = tree
        for step in name.split(".")[:12]:
            node = node.setdefault(step, {})
        node[None] = [str(text).replace("\r\n", "\n").strip() for text in texts]  # type: ignore[index]
    return _model(model, tree, base or {})


def _model(model: type[Value], node: dict[Any, Any], base: Mapping[str, Any]) -> dict[str, Any]:
    values = dict(base)
    for field in fields_of(model):
        if field.name in node:
            value = _field(field, node[field.name], base.get(field.name))
            if value is not _LEFT_OUT:
                values[field.name] = value
    return values


def _field(field: Asked, node: dict[Any, Any], base: Any) -> Any:
    if field.model and field.many:
        return _rows(field, field.model, node, base or ())
    if field.model:
        values = _model(field.model, node, base or {})
        return None if field.optional and _is_blank(field.model, values) else values
    texts = node.get(None, [""])
    if field.many:
        return [_scalar(field, text) for text in texts if text]
    if texts[-1] or (field.type is str and not field.optional and not field.hidden) or "" in field.literals:
        return _scalar(field, texts[-1])
    return None if field.optional else _LEFT_OUT


def _scalar(field: Asked, text: str) -> Any:
    if field.type is bool:
        return {"on": True, "off": False}.get(text, text)
    if field.type is int:
        try:
            return int(text.replace("−", "-"))
        except ValueError:
            return text  # the model says what is wrong with it
    return next((literal for literal in field.literals if str(literal) == text), text)


def _rows(field: Asked, model: type[Value], node: dict[Any, Any], base: Any) -> list[dict[str, Any]]:
    rows = []
    by_id = {row["id"]: row for row in base if "id" in row}
    for key, row in node.items():
        if key is None or REMOVE in row:
            continue
        values = _model(model, row, by_id.get(row.get("id", {}).get(None, [""])[-1], {}))
        if values.get("who") if field.each else not _is_blank(model, values):
            rows.append(values)
    return rows


def _is_blank(model: type[Value], values: Mapping[str, Any]) -> bool:
    """Nothing was filled in: a spare row."""

    def untouched(field: Asked) -> bool:
        value = values.get(field.name)
        if field.model and isinstance(value, dict):
            return _is_blank(field.model, value)
        return field.hidden or value in ("", None, [], field.default)

    return all(map(untouched, fields_of(model)))
