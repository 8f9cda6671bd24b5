"""Which games exist. Each is a package whose modules load on first use, so commands start quickly."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from rules.errors import Refusal
from rules.translation import _

if TYPE_CHECKING:
    from rules.game import Game
    from rules.rolls import Roll

GAMES = {
    "aoad": "rules.aoad",
    "add": "rules.add",
    "aasb": "rules.aasb",
    "trilemma": "rules.trilemma",
    "adventure": "rules.adventure",
}
TYPED_DICE = "dice"


def register(slug: str, package: str) -> None:
    """Add a game that lives outside this package."""
    GAMES[slug] = package


def _package(slug: str) -> str:
    if slug == TYPED_DICE:
        return "rules.notation"
    if slug not in GAMES:
        raise Refusal(
            _("There is no game called “{game}”. The games are: {games}.").format(
                game=slug, games=", ".join(GAMES)
            )
        )
    return GAMES[slug]


@cache
def game_of(slug: str) -> Game[Any]:
    game: Game[Any] = import_module(f"{_package(slug)}.game").GAME
    return game


def rolls_of(slug: str) -> Mapping[str, type[Roll]]:
    rolls: Mapping[str, type[Roll]] = import_module(f"{_package(slug)}.rolls").ROLLS
    return rolls


@cache
def part_of(slug: str, module: str) -> ModuleType | None:
    """One of a game's optional modules, such as `npcs`."""
    name = f"{_package(slug)}.{module}"
    return import_module(name) if find_spec(name) else None


def folder_of(slug: str) -> Path:
    return Path(import_module(_package(slug)).__path__[0])
