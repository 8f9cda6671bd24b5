"""What every game's sheet has in common."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.translation import gettext_noop
from rules.values import Listed, Name, Text, Value

MOST_ITEMS = 200
MOST_OF_AN_ITEM = 9999
MOST_COINS = 999_999_999

Coins = Annotated[int, Field(ge=0, le=MOST_COINS)]
Quantity = Annotated[int, Field(ge=1, le=MOST_OF_AN_ITEM)]
Status = Literal["active", "retired", "dead"]


class Item(Listed):
    name: Name = Field(title=gettext_noop("Name"))
    quantity: Quantity = Field(1, title=gettext_noop("How many"))
    text: Text = Field("", title=gettext_noop("Details"))


class Condition(Listed):
    name: Name = Field(title=gettext_noop("Condition"))


class Sheet[Carried: Item](Value):
    """A game subclasses `Sheet[ItsItem]`, giving every field a default: creation starts from a blank sheet.

    Player characters and NPCs share one sheet type.
    """

    items: tuple[Carried, ...] = Field((), title=gettext_noop("Items"), max_length=MOST_ITEMS)
    coins: Coins = Field(0, title=gettext_noop("Coins"))
    conditions: tuple[Condition, ...] = Field((), title=gettext_noop("Conditions"), max_length=30)


@dataclass(frozen=True, slots=True)
class Character[S]:
    ref: str
    name: str
    sheet: S
    npc: bool = False
    status: Status = "active"
    known: bool = True  # to whoever is acting; a hidden NPC is not, and its name is masked
    hidden: bool = False  # from the players, whoever is acting
    hireling: bool = False  # an NPC given to a player

    @property
    def in_party(self) -> bool:
        return self.hireling or not self.npc
