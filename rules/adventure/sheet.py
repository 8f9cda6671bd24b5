from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.adventure.rolls import Rating
from rules.hints import Hidden
from rules.sheets import Item, Sheet
from rules.translation import gettext_noop
from rules.values import Listed, Name

Size = Literal["tiny", "small", "medium", "large", "giant"]
Pace = Literal["action", "fast", "slow"]
SIZES: tuple[Size, ...] = get_args(Size)
TOSS_GAP = 2  # sizes between a character and the largest thing they can toss
MOST_THREADS = 99
MOST_DAMAGE = 999
MOST_USED = 12


class Belonging(Item):
    size: Size = Field(
        "tiny",
        title=gettext_noop("Size"),
        description=gettext_noop("You can toss things two sizes below yours"),
    )


class Attribute(Listed):
    name: Name = Field(title=gettext_noop("Name"))
    rating: Rating = Field(0, title=gettext_noop("Rating"))


class Adventurer(Sheet[Belonging]):
    adventure: Rating = Field(0, title=gettext_noop("Adventure"))
    armor: Rating = Field(0, title=gettext_noop("Armor"))
    size: Size = Field("medium", title=gettext_noop("Size"))
    threads: int = Field(0, title=gettext_noop("Threads"), ge=0, le=MOST_THREADS)
    damage: int = Field(0, title=gettext_noop("Damage taken"), ge=0, le=MOST_DAMAGE)
    attributes: tuple[Attribute, ...] = Field((), title=gettext_noop("Other attributes"), max_length=20)

    used: Annotated[tuple[Pace, ...], Hidden] = Field(
        (), title=gettext_noop("Used this turn"), max_length=MOST_USED
    )

    def can_toss(self, size: Size) -> bool:
        return SIZES.index(self.size) - SIZES.index(size) >= TOSS_GAP
