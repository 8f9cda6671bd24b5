from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from rules.aasb.rolls import Fatigue, SaveRoll, Score
from rules.hints import InPlay
from rules.sheets import Coins, Item, Sheet
from rules.translation import _, gettext_noop
from rules.values import Listed, Name, Value, Words

Ability = Literal["strength", "dexterity", "willpower"]
Need = Literal["food", "water", "sleep"]
GearKind = Literal["gear", "ration", "container", "simple_weapon", "martial_weapon", "mail", "shield"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)
NEEDS: tuple[Need, ...] = get_args(Need)
TRAITS = ("demeanour", "appearance", "vice", "misfortune")

HOUR = 60  # game time is kept in minutes
DAY = 24 * HOUR
LONGEST = 10_000 * 365 * DAY
HEAVY_LOAD = 3
MOST_HP = 99
MOST_XP = 99_999_999
UNARMED_DIE = 4
WEAPON_DICE = {"simple_weapon": 6, "martial_weapon": 8}
ARMOUR = {"mail": 2, "shield": 1}

Minutes = Annotated[int, Field(ge=0, le=LONGEST)]


class Gear(Item):
    kind: GearKind = Field("gear", title=gettext_noop("Kind"))
    heavy: bool = Field(
        False, title=gettext_noop("Heavy"), description=gettext_noop("Three Heavy items hold your HP at 0")
    )

    # Someone who types in "Rations" or "Sack" means it, whatever kind they left the item as.
    @property
    def holds_things(self) -> bool:
        return self.kind == "container" or self.name.casefold() in ("backpack", "sack")

    @property
    def edible(self) -> bool:
        return self.kind == "ration" or self.name.casefold() in ("ration", "rations")

    @property
    def die(self) -> int:
        """Its damage die under the combat house rule, or 0 if it is no weapon."""
        return WEAPON_DICE.get(self.kind, 0)


class Background(Listed):
    name: Name = Field(title=gettext_noop("Background"))
    mentor: Words = Field("", title=gettext_noop("Mentor"))
    weeks: int = Field(0, title=gettext_noop("Weeks of training"), ge=0, le=999)
    cost: Coins = Field(0, title=gettext_noop("Gold paid"))


class Wound(Listed):
    name: Name = Field(title=gettext_noop("Wound"))


class Hunter(Sheet[Gear]):
    """A treasure hunter, or anyone they meet."""

    strength: Score = Field(10, title=gettext_noop("Strength"))
    dexterity: Score = Field(10, title=gettext_noop("Dexterity"))
    willpower: Score = Field(10, title=gettext_noop("Willpower"))
    max_hp: int = Field(1, title=gettext_noop("Full HP"), ge=0, le=MOST_HP)
    hp: Annotated[int, InPlay] = Field(
        default_factory=lambda sheet: sheet.get("max_hp"), title=gettext_noop("HP now"), ge=0, le=MOST_HP
    )
    fatigue: Fatigue = Field(0, title=gettext_noop("Fatigue"))
    wounds: tuple[Wound, ...] = Field((), title=gettext_noop("Wounds"), max_length=99)

    backgrounds: tuple[Background, ...] = Field((), title=gettext_noop("Backgrounds"), max_length=100)
    demeanour: Words = Field("", title=gettext_noop("Demeanour"))
    appearance: Words = Field("", title=gettext_noop("Appearance"))
    vice: Words = Field("", title=gettext_noop("Vice"))
    misfortune: Words = Field("", title=gettext_noop("Misfortune"))
    level: int = Field(1, title=gettext_noop("Level"), ge=1, le=99)
    xp: int = Field(0, title=gettext_noop("XP"), ge=0, le=MOST_XP)

    lacking: Annotated[tuple[Need, ...], InPlay] = Field(
        (), title=gettext_noop("Going without"), max_length=len(NEEDS)
    )
    minutes_without: Annotated[Minutes, InPlay] = Field(0, title=gettext_noop("Minutes gone without"))

    strength_lost: Annotated[Score, InPlay] = Field(0, title=gettext_noop("Strength lost in combat"))
    natural_armour: Annotated[int, InPlay] = Field(0, title=gettext_noop("Natural armour"), ge=0, le=9)

    @model_validator(mode="after")
    def _hp_fits(self) -> Self:
        if self.hp > self.max_hp:
            raise ValueError(_("HP cannot be more than full HP, which is {most}.").format(most=self.max_hp))
        return self

    def score(self, ability: Ability) -> int:
        """An ability after any combat damage, but before Fatigue."""
        base: int = getattr(self, ability)
        return max(base - self.strength_lost, 0) if ability == "strength" else base

    def save(self, ability: Ability, advantage: bool = False, disadvantage: bool = False) -> SaveRoll:
        return SaveRoll(
            ability=self.score(ability), fatigue=self.fatigue, advantage=advantage, disadvantage=disadvantage
        )

    @property
    def standings(self) -> list[tuple[Ability, int, int]]:
        """Each ability, with the number a save must meet now and its base score."""
        return [(ability, self.save(ability).target, getattr(self, ability)) for ability in ABILITIES]

    @property
    def traits(self) -> dict[str, str]:
        return {trait: getattr(self, trait) for trait in TRAITS if getattr(self, trait)}

    @property
    def heavy_items(self) -> int:
        return sum(item.quantity for item in self.items if item.heavy)

    @property
    def burdened(self) -> bool:
        return self.heavy_items >= HEAVY_LOAD

    @property
    def hp_now(self) -> int:
        """The HP that counts. The stored `hp` comes back when a heavy load is put down."""
        return 0 if self.burdened else self.hp

    @property
    def rations(self) -> int:
        return sum(item.quantity for item in self.items if item.edible)

    @property
    def needs_container(self) -> bool:
        """Weapons and armour are worn, but other gear has to go in something."""
        loose = any(item.kind in ("gear", "ration") for item in self.items)
        return loose and not any(item.holds_things for item in self.items)

    @property
    def deprived(self) -> bool:
        return bool(self.lacking) and self.minutes_without >= DAY

    @property
    def armour(self) -> int:
        """A second shield or a second suit of mail adds nothing."""
        return self.natural_armour + sum(ARMOUR.get(kind, 0) for kind in {item.kind for item in self.items})

    @property
    def weapons(self) -> tuple[Gear, ...]:
        """Best first."""
        return tuple(sorted((item for item in self.items if item.die), key=lambda item: -item.die))

    @property
    def damage_die(self) -> int:
        return self.weapons[0].die if self.weapons else UNARMED_DIE

    @property
    def backgrounds_open(self) -> int:
        """How many more may be learned: one a level, not counting the first."""
        return max(self.level + 1 - len(self.backgrounds), 0)


class HouseRules(Value):
    combat: bool = Field(
        False,
        title=gettext_noop("Rushlight’s combat rules"),
        description=gettext_noop(
            "The text we have has no combat, so these are ours: attacks always hit, armour soaks damage, "
            "and what gets past HP comes off Strength."
        ),
    )


class World(Value):
    minutes: Minutes = Field(8 * HOUR, title=gettext_noop("Minutes since the first midnight"))

    @property
    def day(self) -> int:
        return self.minutes // DAY + 1

    @property
    def time(self) -> str:
        return "{:02}:{:02}".format(*divmod(self.minutes % DAY, HOUR))
