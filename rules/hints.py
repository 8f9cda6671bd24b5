"""Hints that a field carries, in `Annotated`, about how a form should ask for it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

Hidden = "hidden"  # carried along by the form, never shown
ForNpcs = "for NPCs"  # a sheet's field that a player character's forms leave out
InPlay = "in play"  # a sheet's field that only play changes, so typing in a paper sheet leaves it out
Long = "long"  # several lines of text


class Choice(NamedTuple):
    value: str
    label: str


@dataclass(frozen=True)
class Choices:
    """The field takes one (or, as a tuple, several) of the choices that the scene allows."""

    of: Callable[[Any], Iterable[Choice]]


@dataclass(frozen=True)
class Each:
    """A tuple of models with a `who` field: one optional row for each of these characters.

    Inside a row, `scene.me` is that row's character.
    """

    of: Callable[[Any], Iterable[Any]]
    ticked: bool = False  # the rows of player characters and hirelings start ticked


@dataclass(frozen=True)
class Shown:
    """A pattern for the labels of a `Literal` field, such as "d{}". It may spell a word's key."""

    pattern: str
