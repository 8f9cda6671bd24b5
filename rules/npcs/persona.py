"""Who an NPC is, in words that suit any game."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.hints import Hidden
from rules.translation import gettext_noop
from rules.values import Value, Words

Kind = Literal["person", "beast", "monster", "machine"]
Setting = Literal["fantasy", "space", "everyday"]
KINDS: dict[Kind, str] = {
    "person": gettext_noop("Person"),
    "beast": gettext_noop("Beast"),
    "monster": gettext_noop("Monster"),
    "machine": gettext_noop("Machine"),
}
SETTINGS: dict[Setting, str] = {
    "fantasy": gettext_noop("Fantasy"),
    "space": gettext_noop("Space"),
    "everyday": gettext_noop("Everyday"),
}


class Persona(Value):
    """Only the look is fit for players: a role such as "Court poisoner" gives the game away."""

    kind: Kind = Field("person", title=gettext_noop("Kind"))
    setting: Setting = Field("fantasy", title=gettext_noop("Setting"))
    role: Words = Field("", title=gettext_noop("Role"))
    look: Words = Field("", title=gettext_noop("Look"))
    want: Words = Field("", title=gettext_noop("Wants"))
    manner: Words = Field("", title=gettext_noop("Manner"))
    concept: Annotated[Words, Hidden] = ""  # the role it was made from, which outlasts edits to `role`


@dataclass(frozen=True)
class Npc[S]:
    name: str
    persona: Persona
    sheet: S
