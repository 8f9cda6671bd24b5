"""A roll's parameters from flat text, such as `attacker.gear=1d6,+2` or `contestants.2.die=8`."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from rules.errors import Refusal
from rules.fields import Asked, fields_of
from rules.translation import _
from rules.values import Value

Pairs = Iterable[tuple[str, str]]
WHOLE_NUMBER = re.compile(r"(?:d|[-+])?[0-9]{1,18}")


def parameters(model: type[Value], pairs: Pairs) -> dict[str, Any]:
    """Data for `model.checked`, which is left to refuse unknown names and wrong values."""
    fields = {field.name: field for field in fields_of(model)}
    return {
        name: _given(fields[name], inner) if name in fields else None
        for name, inner in _grouped(pairs).items()
    }


def from_json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(_("That is not valid JSON: {error}.").format(error=error)) from None


def _grouped(pairs: Pairs) -> dict[str, list[tuple[str, str]]]:
    groups = defaultdict(list)
    for path, text in pairs:
        name, _dot, rest = path.partition(".")
        groups[name].append((rest, text))
    return groups


def _given(field: Asked, pairs: list[tuple[str, str]]) -> Any:
    path, text = pairs[0]
    if len(pairs) == 1 and not path and (field.many or field.model) and text.startswith(("[", "{", "null")):
        return from_json(text)
    if field.model:
        rows = _grouped(pairs)
        if "" in rows or (field.many and not all(re.fullmatch("[0-9]{1,3}", row) for row in rows)):
            sample = f"{field.name}{'.1' if field.many else ''}.{fields_of(field.model)[0].name}=…"
            raise Refusal(
                _("{field}: give each part, as in {sample}").format(field=field.label, sample=sample)
            )
        if field.many:
            return [parameters(field.model, rows[row]) for row in sorted(rows, key=int)]
        return parameters(field.model, pairs)
    if any(path for path, _text in pairs) or (len(pairs) > 1 and not field.many):
        raise Refusal(_("{field}: give it once, as {name}=…").format(field=field.label, name=field.name))
    if field.many:
        return [_one(field, each) for _path, text in pairs for each in text.split(",") if each]
    return _one(field, text)


def _one(field: Asked, text: str) -> int | str:
    numeric = field.type is int or any(isinstance(literal, int) for literal in field.literals)
    return int(text.removeprefix("d")) if numeric and WHOLE_NUMBER.fullmatch(text) else text
