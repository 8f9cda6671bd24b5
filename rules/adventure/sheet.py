from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import Field

from rules.adventure.rolls import Rating
from rules.hints import Hidden, InPlay
from rules.sheets import Item, Sheet
from rules.translation import _, gettext_noop
from rules.values import Listed, Name, Value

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
    grounded: Annotated[bool, InPlay] = Field(False, title=gettext_noop("On the ground"))


class Attribute(Listed):
    name: Name = Field(title=gettext_noop("Name"))
    rating: Rating = Field(0, title=gettext_noop("Rating"))


class Hiding(Value):
    watchers: tuple[str, ...] = ()  # none, if they were not characters in play


class Misdirection(Value):
    watcher: str = ""
    scapegoat: str = ""
    in_danger: bool = True


class Prospect(Value):
    """A row of a loot table that luck could bring the dice to."""

    text: str
    shown: str  # the text without the markup of its calls
    faces: tuple[int, ...]
    total: int
    luck: int


class Find(Value):
    """A roll on one loot table. It keeps the rows within reach, so editing the table cannot change it."""

    table: str
    name: str
    prospects: tuple[Prospect, ...]
    chosen: int

    @property
    def prospect(self) -> Prospect:
        return self.prospects[self.chosen]


class Offer(NamedTuple):
    key: str
    prospect: Prospect
    chosen: bool
    affordable: bool


class Haul(Value):
    """A Loot action that is rolled and not yet accepted."""

    luck: int
    finds: tuple[Find, ...]

    @property
    def luck_left(self) -> int:
        return self.luck - sum(find.prospect.luck for find in self.finds)

    @property
    def offers(self) -> list[tuple[Find, list[Offer]]]:
        """Each find with its rows. Luck already spent on a find is refunded if its dice move again."""
        return [
            (
                find,
                [
                    Offer(
                        f"{index}-{at}",
                        row,
                        at == find.chosen,
                        row.luck <= self.luck_left + find.prospect.luck,
                    )
                    for at, row in enumerate(find.prospects)
                ],
            )
            for index, find in enumerate(self.finds)
        ]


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
    extra_actions: Annotated[int, Hidden] = Field(
        0, title=gettext_noop("Extra actions"), ge=0, le=MOST_THREADS
    )
    hiding: Annotated[Hiding | None, Hidden] = Field(None, title=gettext_noop("Hiding"))
    misdirection: Annotated[Misdirection | None, Hidden] = Field(None, title=gettext_noop("Misdirect"))
    haul: Annotated[Haul | None, Hidden] = Field(None, title=gettext_noop("Loot"))

    @property
    def luck(self) -> int:
        return max(self.adventure, 0)

    @property
    def ratings(self) -> tuple[Attribute, ...]:
        """Everything that can make a check."""
        return (
            Attribute(id="adventure", name=_("Adventure"), rating=self.adventure),
            Attribute(id="armor", name=_("Armor"), rating=self.armor),
            *self.attributes,
        )

    @property
    def turn(self) -> dict[Pace, int]:
        """How many actions of each pace this turn has used."""
        return {pace: self.used.count(pace) for pace in get_args(Pace)}

    @property
    def tosses(self) -> tuple[Size, ...]:
        """The sizes of thing that this character can toss."""
        return SIZES[: max(SIZES.index(self.size) + 1 - TOSS_GAP, 0)]
