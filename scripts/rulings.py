"""Writes docs/rulings.md from each game's rulings and house rules: `python -m scripts.rulings`."""

from collections.abc import Iterator
from pathlib import Path

from rules.fields import fields_of
from rules.registry import GAMES, game_of

PAGE = Path(__file__).parent.parent / "docs" / "rulings.md"
OPENING = """# Rulings

Where a rulebook is silent or unclear, Rushlight does as follows. If your table rules otherwise, the narrator
can set any value by hand. House rules are switched in each campaign's **Settings**.

`python -m scripts.rulings` writes this page from each game's `rulings.py`."""


def section(slug: str) -> Iterator[str]:
    game = game_of(slug)
    yield f"\n## {game.name}{' (partial rules)' * game.partial}\n\n| Ruling | Why |\n|---|---|"
    yield from (f"| {ruling} | {reason} |" for ruling, reason in game.rulings)
    if rules := fields_of(game.options):
        yield "\n| House rule | At first | Notes |\n|---|---|---|"
        for rule in rules:
            yield f"| {rule.label} | {'on' if rule.default else 'off'} | {rule.info.description or ''} |"


def page() -> str:
    # A game registered from another package is no part of this manual.
    ours = (slug for slug, package in GAMES.items() if package.startswith("rules."))
    return "\n".join([OPENING, *(line for slug in ours for line in section(slug)), ""])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
