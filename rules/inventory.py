"""Items, coins and conditions, which work alike in every game."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import Field, create_model

from rules.actions import Action, Done, Scene, done, others
from rules.errors import Refusal
from rules.hints import Choice, Choices, Hidden
from rules.records import say, term
from rules.sheets import MOST_COINS, MOST_OF_AN_ITEM, Condition, Item, Quantity, Sheet
from rules.translation import _, gettext_noop
from rules.values import Name, find, new_id, replaced, without

if TYPE_CHECKING:
    from rules.game import Game


def carried(scene: Scene[Any]) -> list[Choice]:
    return [Choice(item.id, item.name) for item in scene.me.sheet.items]


Carried = Annotated[str, Field(title=gettext_noop("Item")), Choices(carried)]
HowMany = Annotated[
    Quantity | None, Field(title=gettext_noop("How many"), description=gettext_noop("Blank for all."))
]
Recipient = Annotated[str, Field(title=gettext_noop("To")), Choices(others)]


def take_out[S: Sheet[Any]](sheet: S, id: str, count: int | None = None) -> tuple[S, Any]:
    """Take some of an item, or all of it, off a sheet. The part taken keeps every property."""
    item = find(sheet.items, id)
    if count is None or count == item.quantity:
        return sheet.but(items=without(sheet.items, id)), item
    if count > item.quantity:
        raise Refusal(_("{item}: only {count} left.").format(item=item.name, count=item.quantity))
    rest = item.but(quantity=item.quantity - count)
    return sheet.but(items=replaced(sheet.items, rest)), item.but(id=new_id(), quantity=count)


def put_in[S: Sheet[Any]](sheet: S, item: Item) -> S:
    """Add an item, stacking it on one that is the same in every way."""
    for held in sheet.items:
        total = held.quantity + item.quantity
        if total <= MOST_OF_AN_ITEM and held.but(id=item.id, quantity=item.quantity) == item:
            return sheet.but(items=replaced(sheet.items, held.but(quantity=total)))
    clash = any(held.id == item.id for held in sheet.items)
    return sheet.but(items=(*sheet.items, item.but(id=new_id()) if clash else item))


def add_coins[S: Sheet[Any]](sheet: S, amount: int) -> S:
    if sheet.coins + amount < 0:
        raise Refusal(
            _("That costs {cost}, and the purse holds {coins}.").format(cost=-amount, coins=sheet.coins)
        )
    return sheet.but(coins=sheet.coins + amount)


class WithItem(Action):
    """An action that holds a whole item, of the kind that the game uses."""

    item: Item

    @classmethod
    def fitted(cls, game: Game[Any]) -> type[Self]:
        return create_model(cls.__name__, __base__=cls, item=(game.item, Field(title=gettext_noop("Item"))))


class AddItem(WithItem):
    label = gettext_noop("Add an item")
    icon = "plus"

    def run(self, scene: Scene[Any]) -> Done:
        me, item = scene.me, self.item
        return done(
            say("item.added", who=me, item=item.name, count=item.quantity),
            sheets={me.ref: put_in(me.sheet, item)},
        )


class EditItem(WithItem):
    label = gettext_noop("Change an item")
    icon = "pencil"
    # The item as the form first showed it, so that only what was edited is written.
    was: Annotated[str, Field(max_length=30_000), Hidden]

    @classmethod
    def initial(cls, scene: Scene[Any], given: Mapping[str, Any]) -> Mapping[str, Any]:
        item = find(scene.me.sheet.items, given.get("item", {}).get("id", ""))
        return {"item": item.stored(), "was": item.model_dump_json()}

    def run(self, scene: Scene[Any]) -> Done:
        me = scene.me
        now = find(me.sheet.items, self.item.id)
        try:
            was = scene.game.item.model_validate_json(self.was)
        except ValueError:
            raise Refusal(_("This form is out of date. Open it again.")) from None
        edits = {name: value for name, value in self.item if value != getattr(was, name)}
        for name, value in edits.items():
            if getattr(now, name) not in (value, getattr(was, name)):
                reason = _("Someone changed this to “{now}” while you were editing. Open it again to go on.")
                raise Refusal(reason.format(now=getattr(now, name)), f"item.{name}")
        item = now.but(**edits)
        sheet = me.sheet.but(items=replaced(me.sheet.items, item))
        return done(say("item.edited", who=me, item=item.name), sheets={me.ref: sheet})


class CountItem(Action):
    label = gettext_noop("Gain or use some")
    item: Carried
    by: int = Field(title=gettext_noop("Change"), ge=-MOST_OF_AN_ITEM, le=MOST_OF_AN_ITEM)

    def run(self, scene: Scene[Any]) -> Done:
        me = scene.me
        item = find(me.sheet.items, self.item)
        if self.by < 0:
            sheet = take_out(me.sheet, item.id, -self.by)[0]
        else:
            sheet = me.sheet.but(items=replaced(me.sheet.items, item.but(quantity=item.quantity + self.by)))
        key = "item.removed" if self.by < 0 else "item.added"
        return done(say(key, who=me, item=item.name, count=abs(self.by)), sheets={me.ref: sheet})


class DropItem(Action):
    label = gettext_noop("Drop an item")
    icon = "bin"
    item: Carried

    def run(self, scene: Scene[Any]) -> Done:
        me = scene.me
        sheet, item = take_out(me.sheet, self.item)
        return done(say("item.removed", who=me, item=item.name, count=item.quantity), sheets={me.ref: sheet})


class GiveItem(Action):
    label = gettext_noop("Hand over an item")
    icon = "give"
    item: Carried
    to: Recipient
    count: HowMany = None

    def run(self, scene: Scene[Any]) -> Done:
        me, other = scene.me, scene.character(self.to)
        sheet, item = take_out(me.sheet, self.item, self.count)
        return done(
            say("item.given", who=me, other=other, item=item.name, count=item.quantity, about=[]),
            sheets={me.ref: sheet, other.ref: put_in(other.sheet, item)},
        )


class ChangeCoins(Action):
    label = gettext_noop("Gain or spend")
    icon = "coins"
    gain: int = Field(0, title=gettext_noop("Gain"), ge=0, le=MOST_COINS)
    spend: int = Field(0, title=gettext_noop("Spend"), ge=0, le=MOST_COINS)

    def run(self, scene: Scene[Any]) -> Done:
        me, amount = scene.me, self.gain - self.spend
        if not amount:
            raise Refusal(_("Say how much to gain or spend."))
        sheet = add_coins(me.sheet, amount)
        key = "coins.gained" if amount > 0 else "coins.spent"
        return done(
            say(key, who=me, count=abs(amount), coins=term("coins"), total=sheet.coins),
            sheets={me.ref: sheet},
        )


class GiveCoins(Action):
    label = gettext_noop("Pay someone")
    icon = "give"
    to: Recipient
    amount: int = Field(title=gettext_noop("How much"), ge=1, le=MOST_COINS)

    def run(self, scene: Scene[Any]) -> Done:
        me, other = scene.me, scene.character(self.to)
        return done(
            say("coins.given", who=me, other=other, count=self.amount, coins=term("coins"), about=[]),
            sheets={
                me.ref: add_coins(me.sheet, -self.amount),
                other.ref: add_coins(other.sheet, self.amount),
            },
        )


class AddCondition(Action):
    label = gettext_noop("Add a condition")
    icon = "plus"
    name: Name = Field(title=gettext_noop("Condition"))

    def run(self, scene: Scene[Any]) -> Done:
        me = scene.me
        sheet = me.sheet.but(conditions=(*me.sheet.conditions, Condition(name=self.name)))
        return done(say("condition.added", who=me, condition=self.name), sheets={me.ref: sheet})


def suffered(scene: Scene[Any]) -> list[Choice]:
    return [Choice(condition.id, condition.name) for condition in scene.me.sheet.conditions]


class EndCondition(Action):
    label = gettext_noop("End a condition")
    icon = "check"
    condition: Annotated[str, Choices(suffered)] = Field(title=gettext_noop("Condition"))

    def run(self, scene: Scene[Any]) -> Done:
        me = scene.me
        ended = find(me.sheet.conditions, self.condition)
        sheet = me.sheet.but(conditions=without(me.sheet.conditions, ended.id))
        return done(say("condition.removed", who=me, condition=ended.name), sheets={me.ref: sheet})


INVENTORY_ACTIONS: Mapping[str, type[Action]] = {
    "add_item": AddItem,
    "edit_item": EditItem,
    "count_item": CountItem,
    "drop_item": DropItem,
    "give_item": GiveItem,
    "coins": ChangeCoins,
    "give_coins": GiveCoins,
    "add_condition": AddCondition,
    "end_condition": EndCondition,
}
