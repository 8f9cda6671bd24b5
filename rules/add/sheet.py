from abc import abstractmethod
from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.add.rolls import BONUSES, HIGHEST_STAT, MOST_GEAR, TIE_SUCCEEDS, Bonus, Score, Side
from rules.hints import ForNpcs, InPlay
from rules.sheets import Item, Sheet
from rules.translation import _, gettext_noop
from rules.values import Listed, Name, Value, Words

Stat = Literal["strength", "resilience", "agility", "wisdom", "social", "sixth"]
STATS: tuple[Stat, ...] = get_args(Stat)
Defence = Literal["block", "dodge"]
DEFENDS_WITH: dict[Defence, Stat] = {"block": "resilience", "dodge": "agility"}
MOST_HEALTH = 3 * HIGHEST_STAT
MOST_PARTS = 12
MOST_XP = 999


class HouseRules(Value):
    tie_succeeds: bool = Field(
        True,
        title=TIE_SUCCEEDS,
        description=gettext_noop("It scores 0 degrees before gear. Turn this off to make it a failure."),
    )
    mana: bool = Field(
        False,
        title=gettext_noop("Magic costs mana"),
        description=gettext_noop(
            "Mana is the sixth stat plus Wisdom. Each use of the sixth stat costs 1, and a rest refills it. "
            "A character whose sixth stat is not magic can be exempt."
        ),
    )


class Gear(Item):
    kind: Literal["other", "weapon", "armour", "shield", "tool"] = Field("other", title=gettext_noop("Kind"))
    bonus: Bonus | None = Field(
        None,
        title=gettext_noop("Bonus"),
        description=gettext_noop("Tier 1 is +1 to +3, tier 2 is 1d6, tier 3 is 1d6 and more, tier 4 is 2d6."),
    )
    stat: Stat = Field(
        "strength", title=gettext_noop("Used with"), description=gettext_noop("For weapons and tools.")
    )
    dodging: bool = Field(False, title=gettext_noop("Helps with dodging"))
    stowed: Annotated[bool, InPlay] = Field(False, title=gettext_noop("Packed away, so it adds nothing"))

    @property
    def tier(self) -> int:
        return BONUSES[self.bonus].tier if self.bonus else 0


def strongest(gear: Iterable[Gear]) -> tuple[Gear, ...]:
    """The pieces that are to hand and add something, best first."""
    order: list[Bonus | None] = list(BONUSES)
    useful = (piece for piece in gear if piece.bonus and not piece.stowed)
    return tuple(sorted(useful, key=lambda piece: -order.index(piece.bonus)))


class Stats(Value):
    strength: Score = Field(1, title=gettext_noop("Strength"))
    resilience: Score = Field(1, title=gettext_noop("Resilience"))
    agility: Score = Field(1, title=gettext_noop("Agility"))
    wisdom: Score = Field(1, title=gettext_noop("Wisdom"))
    social: Score = Field(1, title=gettext_noop("Social"))
    sixth: Score = Field(1, title=gettext_noop("Sixth stat"))

    def score(self, stat: Stat) -> int:
        score: int = getattr(self, stat)
        return score

    @property
    def scores(self) -> dict[Stat, int]:
        return {stat: self.score(stat) for stat in STATS}

    @property
    def points(self) -> int:
        return sum(self.scores.values())

    @property
    def full_health(self) -> int:
        return 2 * self.resilience + self.strength

    @property
    def move(self) -> int:
        return self.agility * self.resilience

    @property
    def full_mana(self) -> int:
        return self.sixth + self.wisdom


class Fighter(Stats):
    """Whatever can strike and be struck: a whole character, or one part of a boss."""

    # Damage is stored rather than Health, so that Health follows when a stat changes.
    damage: Annotated[int, InPlay] = Field(0, title=gettext_noop("Damage taken"), ge=0, le=MOST_HEALTH)
    defence: Defence = Field("block", title=gettext_noop("When attacked"))

    @property
    @abstractmethod
    def gear(self) -> tuple[Gear, ...]:
        """What is to hand and adds to rolls, best first."""

    @property
    def health(self) -> int:
        return max(self.full_health - self.damage, 0)

    @property
    def weapons(self) -> tuple[Gear, ...]:
        return tuple(piece for piece in self.gear if piece.kind == "weapon")

    @property
    def standing_guard(self) -> tuple[Gear, ...]:
        return self.guard(self.defence)

    def guard(self, defence: Defence) -> tuple[Gear, ...]:
        """The gear that adds to a block or a dodge."""
        if defence == "dodge":
            return tuple(piece for piece in self.gear if piece.dodging)[:MOST_GEAR]
        return tuple(piece for piece in self.gear if piece.kind in ("armour", "shield"))[:MOST_GEAR]

    def side(self, stat: Stat, gear: Iterable[Gear] = ()) -> Side:
        return Side(stat=self.score(stat), gear=tuple(piece.bonus for piece in gear if piece.bonus))

    def attacking(self) -> Side:
        """The usual attack: the best weapon with its stat, or else bare Strength."""
        best = self.weapons[:1]
        return self.side(best[0].stat if best else "strength", best)

    def defending(self, defence: Defence | None = None) -> Side | None:
        """The standing defence, unless another is named. Nobody defends while knocked out."""
        how = defence or self.defence
        return self.side(DEFENDS_WITH[how], self.guard(how)) if self.health else None


class Named(Listed):
    name: Name = Field(title=gettext_noop("Name"))


class Part(Fighter, Named):
    """A head, claw or tail of a boss, which fights and falls by itself."""

    weapon: Bonus | None = Field(None, title=gettext_noop("Weapon"))
    armour: Bonus | None = Field(None, title=gettext_noop("Armour"))

    @property
    def gear(self) -> tuple[Gear, ...]:
        weapon = Gear(id="weapon", name=_("Weapon"), kind="weapon", bonus=self.weapon)
        return strongest([weapon, Gear(id="armour", name=_("Armour"), kind="armour", bonus=self.armour)])


class Hero(Sheet[Gear], Fighter):
    """A player character or an NPC. One with parts is a boss, and fights through them alone."""

    sixth_name: str = Field("", title=gettext_noop("Name of the sixth stat"), max_length=60)
    sixth_scope: Words = Field("", title=gettext_noop("What the sixth stat covers"))
    mana_exempt: bool = Field(False, title=gettext_noop("The sixth stat costs no mana"))
    mana_spent: Annotated[int, InPlay] = Field(0, title=gettext_noop("Mana spent"), ge=0, le=2 * HIGHEST_STAT)
    xp: int = Field(0, title=gettext_noop("Unspent XP"), ge=0, le=MOST_XP)
    rolled: bool = Field(False, title=gettext_noop("The stats were rolled, not bought"))
    parts: Annotated[tuple[Part, ...], ForNpcs] = Field(
        (), title=gettext_noop("Boss parts"), max_length=MOST_PARTS
    )

    @property
    def gear(self) -> tuple[Gear, ...]:
        return strongest(self.items)

    @property
    def mana(self) -> int:
        return max(self.full_mana - self.mana_spent, 0)

    @property
    def standing_parts(self) -> tuple[Part, ...]:
        return tuple(part for part in self.parts if part.health)

    @property
    def out(self) -> bool:
        return not (self.standing_parts if self.parts else self.health)

    def uses_mana(self, rules: HouseRules) -> bool:
        return rules.mana and not self.mana_exempt
