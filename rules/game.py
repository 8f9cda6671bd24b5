"""What a game tells the rest of the program about itself."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from rules.actions import Action, Prompt, Scene
from rules.creation import Step
from rules.dice import Dice
from rules.inventory import INVENTORY_ACTIONS
from rules.phrasing import COMMON_WORDS
from rules.records import Line, Throw
from rules.sheets import Character, Item, Sheet
from rules.tables.table import Table
from rules.translation import _, gettext_noop
from rules.values import Value, model_in

Tone = Literal["great", "good", "mixed", "bad", "awful", "neutral"]
Accent = Literal["ember", "moss", "violet", "steel", "teal"]
Highlight = Literal["critical", "injury", "loot", "growth"]


class Nothing(Value):
    """For a game with no house rules, or nothing to track for the whole table."""


class Ruling(NamedTuple):
    ruling: str
    reason: str


class Initiative(NamedTuple):
    throw: Throw
    rank: tuple[int, ...]  # highest goes first


@dataclass(frozen=True, kw_only=True, eq=False)
class Game[S: Sheet[Any]]:
    slug: str
    name: str
    blurb: str
    credit: str = ""
    partial: bool = False  # only some of the rules are known
    accent: Accent = "ember"
    narrator_title: str = gettext_noop("Narrator")
    character_title: str = gettext_noop("character")

    sheet: type[S]
    options: type[Value] = Nothing
    world: type[Value] = Nothing
    tables: Mapping[str, Table] = field(default_factory=dict)

    steps: Mapping[str, type[Step]]
    pick_name: Callable[[Dice], str]
    actions: Mapping[str, type[Action]]  # by one character; the inventory's are added
    table_actions: Mapping[str, type[Action]] = field(default_factory=dict)  # by a narrator, with no actor

    words: Mapping[str, str]  # terms, outcomes and phrases by key. Logs store the keys: never drop one.
    tones: Mapping[str, Tone] = field(default_factory=dict)
    highlights: Mapping[str, Highlight] = field(default_factory=dict)  # outcomes and phrases for a recap
    rulings: tuple[Ruling, ...] = ()

    summary: Callable[[S], str] = lambda sheet: ""  # a few words for lists, such as the Job
    prompts: Callable[[Scene[S]], Iterable[Prompt]] = lambda scene: ()
    # What the rules make of the sheet as it stands, such as an overload. New ones are logged.
    effects: Callable[[Scene[S]], Iterable[Line]] = lambda scene: ()
    is_out: Callable[[Character[S]], bool] = lambda character: False  # of a fight
    initiative: Callable[[Scene[S], bool], Initiative] | None = None  # the flag is for striking first
    ambush: bool = False  # striking first makes a difference to initiative
    fresh_turn: Callable[[S], S] = lambda sheet: sheet  # clears what lasts for one turn

    off_toolbar: tuple[str, ...] = ()  # table actions that the game's table.html has buttons for
    asks: tuple[str, ...] = ()  # actions that a narrator can ask a player to roll
    brings: tuple[str, ...] = ()  # the fields of those that the player fills in; the narrator sets the rest
    contest: str = ""  # a table action whose `contestants` rows can be asked for one by one
    award: str = ""  # a table action for the end of a game session; it has an `Each` field, `party`

    @cached_property
    def all_words(self) -> Mapping[str, str]:
        return {**COMMON_WORDS, **self.words}

    @cached_property
    def all_actions(self) -> Mapping[str, type[Action]]:
        return {name: action.fitted(self) for name, action in {**INVENTORY_ACTIONS, **self.actions}.items()}

    @cached_property
    def item(self) -> type[Item]:
        item = model_in(self.sheet.model_fields["items"].annotation) or Item
        assert issubclass(item, Item)
        return item

    def word(self, key: str) -> str:
        return _(self.all_words.get(key, key))

    def scene(self, dice: Dice | None = None, **parts: Any) -> Scene[S]:
        """A scene with fair dice and the book's rules, unless told otherwise."""
        return Scene(self, dice or Dice(), **{"options": self.options(), "world": self.world(), **parts})
