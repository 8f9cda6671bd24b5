"""Which of a roll's parameters the narrator sets, and which the player brings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _

from rules.actions import Action, Scene
from rules.fields import Asked, fields_of
from rules.game import Game
from rules.values import Value
from rules.web.controls import Control, controls

CONTESTANTS = "contestants"


@dataclass(frozen=True)
class Wanted:
    """One of the rolls that a game lets a narrator ask for."""

    game: Game[Any]
    name: str

    @classmethod
    def named(cls, game: Game[Any], name: str) -> Wanted:
        for wanted in all_wanted(game):
            if wanted.name == name:
                return wanted
        raise Http404

    @property
    def is_contest(self) -> bool:
        return self.name == self.game.contest

    @property
    def action(self) -> type[Action]:
        return (self.game.table_actions if self.is_contest else self.game.all_actions)[self.name]

    @property
    def label(self) -> str:
        return _(self.action.label)

    @cached_property
    def model(self) -> type[Value]:
        """One character's parameters: the action's own, or a contestant's row."""
        rows = (field.model for field in fields_of(self.action) if field.name == CONTESTANTS)
        return next(filter(None, rows), self.action)

    @cached_property
    def _narrators(self) -> list[Asked]:
        return [field for field in fields_of(self.model) if field.name not in (*self.game.brings, "who")]

    @cached_property
    def captions(self) -> list[str]:
        """Free text that says what the roll is for. The stakes fill it."""
        return [field.name for field in self._narrators if field.type is str and not field.choices]

    @cached_property
    def terms(self) -> list[str]:
        return [field.name for field in self._narrators if field.name not in self.captions]

    @cached_property
    def stat(self) -> str:
        """The field that says what is rolled, if the action starts with one."""
        first = next(iter(self._narrators), None)
        return first.name if first and not first.many and (first.choices or first.literals) else ""

    def left_to_player(self, terms: Mapping[str, Any]) -> set[str]:
        return {*self.game.brings, *([self.stat] if self.stat and self.stat not in terms else [])}

    def common_controls(self, scenes: Sequence[Scene[Any]]) -> list[Control]:
        """The narrator's controls, with only the choices that all these characters have."""
        sets = [{each.name: each for each in controls(self.model, scene=scene)} for scene in scenes]
        return [
            self._shared([found[name] for found in sets])
            for name in self.terms
            if sets and all(name in found for found in sets)
        ]

    def _shared(self, versions: list[Control]) -> Control:
        labels = [{option.value: option.label for option in each.options} for each in versions]
        options = [
            option
            if all(each[option.value] == option.label for each in labels)
            else option._replace(label=self.game.word(option.value))
            for option in versions[0].options
            if all(option.value in each for each in labels)
        ]
        return replace(versions[0], options=options)

    def told(self, terms: Mapping[str, Any], scene: Scene[Any]) -> tuple[str, list[str]]:
        """What is rolled, and the terms that are not as usual. Nobody unknown in the scene is named."""
        what, notes = self.label, []
        usual = {field.name: field.default for field in self._narrators}
        for control in controls(self.model, terms, scene):
            if control.name not in terms or control.name in self.captions:
                continue
            chosen = ", ".join(option.label for option in control.options if option.chosen and option.value)
            if control.name == self.stat:
                what = f"{self.label}: {chosen}" if self.is_contest else chosen or what
            elif control.value == usual[control.name]:
                continue
            elif control.kind == "flag":
                notes.append(control.label.partition(":")[0])
            elif control.kind == "number" or chosen:
                notes.append(f"{control.label}: {chosen or control.value}")
        return what, notes


def all_wanted(game: Game[Any]) -> list[Wanted]:
    return [Wanted(game, name) for name in (*game.asks, game.contest) if name]
