"""Foundry VTT's RollTable JSON. Version stamps in real files are wrong, so the keys decide."""

import json
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from rules.errors import Refusal
from rules.tables.reading.drafts import Draft, Entry, Reading, check_count, shortened
from rules.tables.reading.markup import without_html
from rules.tables.reading.numbers import Span, Spans, spans_in
from rules.translation import _

_LINK = re.compile(r"[@&](\w{1,30})\[([^\[\]]{1,300})\](?:\{([^{}]{0,300})\})?")
_INLINE_ROLL = re.compile(
    r"\[\[(?:/\w{1,12} ([^\[\]]{1,200})|([\d(][^\[\]]{0,200}|d\d[^\[\]]{0,200}))\]\](?:\{([^{}]{0,300})\})?"
)
_FLAVOUR = re.compile(r"(?<=[\d)])\[([a-zA-Z][\w, ]{0,40})\]")  # as in 2d6[fire]
_SHEET_VALUE = re.compile(r" ?[+-] ?@[\w.]+")

Document = dict[str, Any]


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(?://.*\n\s*)?(?:(?:\[\s*)?\{\s*["}]|\[\s*"[^"]*"\s*,)', text))


def read_foundry(text: str, reading: Reading) -> list[Draft]:
    # A pack is a journal of changes: a later line replaces or deletes an earlier one with its id.
    tables: dict[str, Document] = {}
    for count, document in enumerate(_documents(text)):
        if isinstance(document, dict) and document.get("$$deleted"):
            tables.pop(str(document.get("_id")), None)
        for index, table in enumerate(_tables_in(document, depth=3)):
            tables[str(table.get("_id") or f"{count}.{index}")] = table
    if not tables:
        raise Refusal(_("This JSON holds no Foundry roll table: nothing in it has a list of “results”."))
    check_count(sum(len(table["results"]) for table in tables.values()))
    names = {key: _words(table.get("name")) for key, table in tables.items()}
    drafts = []
    for key, table in tables.items():
        results = [result for result in table["results"] if isinstance(result, dict)]
        entries = [Entry(_text(result, names), _range(result), _weight(result)) for result in results]
        if not any(entry.text for entry in entries):
            reading.warn(_("{name} has no results, so it is left out.").format(name=names[key]))
        if any(
            result.get("range") and not entry.spans for result, entry in zip(results, entries, strict=True)
        ):
            reading.warn(
                _("{name}: a range could not be read, so its row goes by weight.").format(name=names[key])
            )
        drafts.append(Draft(entries, dice=_dice(table, names[key], reading), name=names[key]))
    return drafts


def _dice(table: Document, name: str, reading: Reading) -> str:
    formula = _words(table.get("formula"))
    if _SHEET_VALUE.search(formula):
        warning = _("{name}: “{dice}” uses a value from a character sheet, which is left out.")
        reading.warn(warning.format(name=name, dice=shortened(formula)))
    return _FLAVOUR.sub("", _SHEET_VALUE.sub("", formula))


def _documents(text: str) -> Iterator[Any]:
    decoder, space = json.JSONDecoder(strict=False), re.compile(r"\s*")
    at = 0
    while (gap := space.match(text, at)) and gap.end() < len(text):
        try:
            document, at = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            reason = _("This JSON is broken or cut short at line {line}, column {column}.")
            raise Refusal(reason.format(line=error.lineno, column=error.colno)) from None
        except RecursionError, ValueError:
            raise Refusal(_("This JSON is nested too deeply, or holds a number too long to read.")) from None
        yield document


def _tables_in(document: Any, depth: int) -> Iterator[Document]:
    """Tables come alone, in lists, and inside exports of adventures and compendiums."""
    if isinstance(document, dict) and isinstance(document.get("results"), list):
        yield document
    elif depth and isinstance(document, dict | list):
        for part in document.values() if isinstance(document, dict) else document:
            yield from _tables_in(part, depth - 1)


def _words(value: Any) -> str:
    return without_html(str(value)) if isinstance(value, str | int | float) else ""


def _range(result: Document) -> Spans:
    ends = result.get("range") or [result.get("rangeL"), result.get("rangeH")]
    if not isinstance(ends, list):
        return spans_in(_words(ends))
    numbers = [spans[0].low for end in ends[:2] if (spans := spans_in(_words(end)))]
    return (Span(min(numbers), max(numbers)),) if numbers and len(numbers) == len(ends) else ()


def _weight(result: Document) -> Fraction:
    weight = _words(result.get("weight"))
    return Fraction(weight) if re.fullmatch(r"\d{1,9}(?:\.\d{1,4})?", weight) else Fraction(1)


def _text(result: Document, names: dict[str, str]) -> str:
    name, description = _words(result.get("name")), _words(result.get("description"))
    target = _words(result.get("documentUuid") or result.get("documentId") or result.get("resultId"))
    collection = _words(result.get("documentCollection") or result.get("collection"))
    if not (name or description):
        name = _words(result.get("text"))
    known = names.get(target.rpartition(".")[2]) if target else None
    is_link = result.get("type") not in (0, "0", "text")
    if is_link and (known or (name and "RollTable" in f"{collection} {target}")):
        return f"[[{known or name}]]"
    text = description if description.startswith(name) else ": ".join(filter(None, (name, description)))
    text = _INLINE_ROLL.sub(_inline_roll, _FLAVOUR.sub(r" \1", text or target))
    return _LINK.sub(lambda link: _link(link, names), text)


def _inline_roll(roll: re.Match[str]) -> str:
    formula = (roll[1] or roll[2]).partition("#")[0].strip()
    formula = re.sub(r"\b(?:type|formula)=", "", formula)
    label = roll[3] or ""
    return label if re.search(r"(?:\b|\d)d\d", label) else f"{formula} {label}".strip()


def _link(link: re.Match[str], names: dict[str, str]) -> str:
    kind, target, label = link.groups()
    known = names.get(target.rpartition(".")[2])
    if known or "RollTable" in f"{kind} {target}":
        return f"[[{known or label or target}]]"
    return str(label or re.sub("[|:]", " ", target.replace("type:", "")))
