"""Turns recorded lines into sentences."""

from collections.abc import Callable, Mapping
from typing import Any

from rules.records import Line, Term, Who
from rules.translation import _, gettext_noop

COMMON_WORDS = {
    "text": "{text}",
    "rolled": gettext_noop("Rolled"),
    "advantage": gettext_noop("Advantage"),
    "disadvantage": gettext_noop("Disadvantage"),
    "created": gettext_noop("{who} joins the story"),
    "creation.rolled": gettext_noop("Making {who}"),
    "item.added": gettext_noop("{who} gains {count} × {item}"),
    "item.added.one": gettext_noop("{who} gains {item}"),
    "item.removed": gettext_noop("{who} parts with {count} × {item}"),
    "item.removed.one": gettext_noop("{who} parts with {item}"),
    "item.edited": gettext_noop("{who}’s {item} is changed"),
    "item.given": gettext_noop("{who} gives {count} × {item} to {other}"),
    "item.given.one": gettext_noop("{who} gives {item} to {other}"),
    "coins.gained": gettext_noop("{who} gains {count} {coins}, and has {total}"),
    "coins.spent": gettext_noop("{who} spends {count} {coins}, and has {total}"),
    "coins.given": gettext_noop("{who} gives {count} {coins} to {other}"),
    "coins": gettext_noop("coins"),
    "coins.one": gettext_noop("coin"),
    "condition.added": gettext_noop("{who} has a condition: {condition}"),
    "condition.removed": gettext_noop("{who} is rid of a condition: {condition}"),
}


def phrase(line: Line, words: Mapping[str, str], name_of: Callable[[str], str]) -> str:
    """Plain text. When `count` is 1, a word's "<key>.one" form is used if it has one."""
    single = line.args.get("count") == 1

    def word(key: str) -> str:
        return _((single and words.get(f"{key}.one")) or words[key])

    def show(value: Any) -> str:
        match value:
            case Term():
                return word(value.term) if value.term in words else _(value.term)
            case Who():
                return name_of(value.who)
            case Line():
                return phrase(value, words, name_of)
        return str(value)

    shown = {name: ", ".join(map(show, _flat(value))) for name, value in line.args.items()}
    return word(line.key).format_map(shown)


def _flat(value: Any) -> list[Any]:
    return [each for part in value for each in _flat(part)] if isinstance(value, tuple) else [value]
