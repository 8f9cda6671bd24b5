"""An NPC as the workshop holds and shows it, whether it lives in a bestiary or in a campaign."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, NamedTuple, Self

from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.core.models import Thing
from characters.storage import Notes
from rules.npcs import Ladder, Match, Npc, Persona, Rung
from rules.npcs.generating import required_ladder
from rules.npcs.persona import KINDS, SETTINGS
from rules.registry import game_of
from rules.translation import gettext_noop
from rules.values import Name, Value

MOST_TAGS = 20
Tag = Annotated[str, Field(min_length=1, max_length=40)]


class Design(Value):
    name: Name = Field(title=gettext_noop("Name"))
    persona: Persona = Persona()
    sheet: dict[str, Any]
    tags: tuple[Tag, ...] = Field((), title=gettext_noop("Tags"), max_length=MOST_TAGS)
    notes: Notes = ""
    locks: tuple[str, ...] = ()

    @classmethod
    def of_thing(cls, thing: Thing) -> Design:
        """Unchecked, as a campaign allows longer texts. Its look is whatever others see now."""
        data = thing.data
        look = data["description"] or data["persona"].get("look", "")
        persona = Persona.model_construct(**{**data["persona"], "look": look})
        return cls.model_construct(name=thing.name, persona=persona, sheet=data["sheet"], notes=data["notes"])

    @classmethod
    def of_npc(cls, npc: Npc[Any]) -> Self:
        return cls(name=npc.name, persona=npc.persona, sheet=npc.sheet.stored())

    def becoming(self, npc: Npc[Any]) -> Self:
        return self.but(name=npc.name, persona=npc.persona, sheet=npc.sheet.stored())


class Line(NamedTuple):
    label: str
    text: str
    lock: str
    locked: bool


@dataclass(frozen=True)
class Profile:
    """What templates are given."""

    system: str
    design: Design
    ref: str = ""

    @property
    def ladder(self) -> Ladder[Any]:
        return required_ladder(self.system)

    @cached_property
    def npc(self) -> Npc[Any]:
        design = self.design
        return Npc(design.name, design.persona, game_of(self.system).sheet.model_validate(design.sheet))

    @cached_property
    def match(self) -> Match:
        return self.ladder.match(self.npc.sheet)

    @property
    def lower(self) -> Rung | None:
        return self.ladder.beside(self.match.rung, -1)

    @property
    def higher(self) -> Rung | None:
        return self.ladder.beside(self.match.rung, 1)

    @property
    def sort(self) -> str:
        persona = self.design.persona
        return f"{_(KINDS[persona.kind])} · {_(SETTINGS[persona.setting])}"

    @property
    def lines(self) -> list[Line]:
        persona = self.design.persona
        words = [
            (_("Role"), persona.role, "role"),
            (_("Look"), persona.look, "look"),
            (_("Wants"), persona.want, "want"),
            (_("Manner"), persona.manner, "manner"),
        ]
        entries = [*words, *self.ladder.block(self.npc.sheet)]
        return [Line(label, text, lock, lock in self.design.locks) for label, text, lock in entries if text]
