"""An action takes sheets, parameters and dice, and returns new sheets and a record, or refuses."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from rules.dice import Dice
from rules.errors import Refusal
from rules.hints import Choice
from rules.records import Line, Record, Throw
from rules.sheets import Character, Status
from rules.tables.table import Table
from rules.translation import _
from rules.values import Value

if TYPE_CHECKING:
    from rules.game import Game


@dataclass(frozen=True)
class Scene[S]:
    """All that an action may read. The cast and tables load on first use, since most rolls need neither."""

    game: Game[Any]
    dice: Dice
    options: Any  # the campaign's house rules, a `game.options`
    world: Any  # what the game tracks for the whole table, a `game.world`
    actor: Character[S] | None = None
    narrating: bool = False
    load_cast: Callable[[], Iterable[Character[S]]] = tuple
    load_tables: Callable[[], Mapping[str, Table]] = dict

    @property
    def me(self) -> Character[S]:
        assert self.actor, "only a character's action has an actor"
        return self.actor

    @cached_property
    def _in_play(self) -> dict[str, Character[S]]:
        return {character.ref: character for character in self.load_cast()}

    @property
    def cast(self) -> tuple[Character[S], ...]:
        """The active characters and NPCs in play that whoever is acting knows of."""
        return tuple(character for character in self._in_play.values() if character.known)

    @cached_property
    def tables(self) -> Mapping[str, Table]:
        """The campaign's random tables that whoever is acting may roll on, by ref."""
        return self.load_tables()

    @property
    def party(self) -> tuple[Character[S], ...]:
        return tuple(character for character in self.cast if not character.npc)

    @property
    def others(self) -> tuple[Character[S], ...]:
        return tuple(each for each in self.cast if not self.actor or each.ref != self.actor.ref)

    def character(self, ref: str) -> Character[S]:
        """Anyone in play, even unknown: so take `ref` from a sheet, or from a field with choices."""
        if ref not in self._in_play:
            raise Refusal(_("That character is not in play."))
        return self._in_play[ref]

    def in_play(self, refs: Iterable[str]) -> list[Character[S]]:
        return [self._in_play[ref] for ref in refs if ref in self._in_play]

    def table(self, key: str) -> Table:
        """One of the game's built-in tables, unless the campaign has replaced it."""
        return next((table for table in self.tables.values() if table.replaces == key), self.game.tables[key])

    def acting(self, character: Character[S]) -> Self:
        return replace(self, actor=character)


@dataclass(frozen=True)
class Done:
    record: Record
    sheets: Mapping[str, Any] = field(default_factory=dict)  # by character ref
    world: Value | None = None
    statuses: Mapping[str, Status] = field(default_factory=dict)


def done(
    title: Line,
    *entries: Throw | Line,
    sheets: Mapping[str, Any] | None = None,
    world: Value | None = None,
    statuses: Mapping[str, Status] | None = None,
) -> Done:
    return Done(Record(title=title, entries=entries), sheets or {}, world, statuses or {})


class Action(Value):
    """Its fields are its parameters, and forms are made from them."""

    label: ClassVar[str]
    help: ClassVar[str] = ""
    icon: ClassVar[str] = ""
    narrators_only: ClassVar[bool] = False
    rolls: ClassVar[bool] = False  # may need dice, so it can be secret or use real ones

    @abstractmethod
    def run(self, scene: Scene[Any]) -> Done: ...

    @classmethod
    def fitted(cls, game: Game[Any]) -> type[Self]:
        """The class to use in this game. An action shared by games narrows its fields here."""
        return cls

    @classmethod
    def barred(cls, scene: Scene[Any]) -> str:
        """Why this cannot be done just now, whatever its parameters; "" if it can."""
        return ""

    @classmethod
    def initial(cls, scene: Scene[Any], given: Mapping[str, Any]) -> Mapping[str, Any]:
        """The values its form opens with, from those `given` by the button that opened it."""
        return given

    def chance(self, scene: Scene[Any]) -> Fraction | None:
        """The exact chance that it goes well, for its button."""
        return None

    def preview(self, scene: Scene[Any]) -> Iterable[Line]:
        """Lines shown under its form as it is filled in: a budget, a cost, who would gain what."""
        return ()

    def rehearsal(self, scene: Scene[Any]) -> Iterable[Line]:
        """What running it would record: a ready-made preview for an action with no dice."""
        return [entry for entry in self.run(scene).record.entries if isinstance(entry, Line)]


class Prompt(NamedTuple):
    """Something on a sheet that waits for a decision, and the action that makes it."""

    line: Line
    action: str
    given: Mapping[str, Any] = {}
    others: tuple[str, ...] = ()  # further actions that would settle it instead


def named(characters: Iterable[Character[Any]]) -> list[Choice]:
    return [Choice(character.ref, character.name) for character in characters]


def others(scene: Scene[Any]) -> list[Choice]:
    return named(scene.others)


def first_foe(scene: Scene[Any]) -> str:
    """The ref of someone on the other side who is still fighting, for an attack's form to open on."""
    foes = (
        each for each in scene.others if each.in_party != scene.me.in_party and not scene.game.is_out(each)
    )
    return next((each.ref for each in foes), "")
