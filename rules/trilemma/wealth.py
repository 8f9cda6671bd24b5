"""Prices, debt and arrest."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rules.actions import Action, Done, Scene, done
from rules.dice import Dice
from rules.errors import Refusal
from rules.finds import rolling_for
from rules.hints import Choice, Choices, Shown
from rules.inventory import add_coins, put_in
from rules.records import Line, Throw, announce, say, term, thrown
from rules.sheets import MOST_COINS, Character, Quantity
from rules.translation import _, gettext_noop
from rules.trilemma.risks import PlayersRoll
from rules.trilemma.rolls import PRICES, ArrestRoll, PriceRoll, Rarity
from rules.trilemma.sheet import MOST_OFFERS, Adventurer, Thing
from rules.values import Name, Value, Words, find, without


class Ware(Value):
    name: Name = Field(title=gettext_noop("Thing"))
    rarity: Annotated[Rarity, Shown("rarity.{}")] = Field("common", title=gettext_noop("Rarity"))

    def priced(self, dice: Dice, who: Character[Adventurer]) -> tuple[Thing, Throw]:
        with rolling_for(self.name):
            result = dice.throw(PriceRoll(rarity=self.rarity))
        throw = thrown(who, "price" if who.npc else announce("text", text=self.name), result)
        thing = Thing(name=self.name, rarity=self.rarity, price=result.number)
        return thing, throw.but(
            notes=[announce("price.rolled", rarity=term(self.rarity), count=thing.price, coins=term("coins"))]
        )


def arrest_chance(who: Character[Adventurer], sheet: Adventurer) -> Line:
    """For previews only: a campaign may hide odds, and the log would keep them."""
    return say("arrest.chance", who=who, debt=sheet.debt, chance=sheet.arrest_chance)


class AskPrice(Ware, Action):
    label = gettext_noop("Ask a price")
    help = gettext_noop("The dice set the price. Then you choose whether to buy.")
    icon = "coins"
    rolls = True

    quantity: Quantity = Field(1, title=gettext_noop("How many"))

    @classmethod
    def barred(cls, scene: Scene[Adventurer]) -> str:
        full = len(scene.me.sheet.offers) == MOST_OFFERS
        return _("Buy or pass on something already priced first.") if full else ""

    def preview(self, scene: Scene[Adventurer]) -> Iterable[Line]:
        price = PRICES[self.rarity]
        return [announce("price.range", least=price.least, most=price.most, coins=scene.me.sheet.coins)]

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        if any(offer.name.casefold() == self.name.casefold() for offer in me.sheet.offers):
            raise Refusal(_("That already has a price. Buy it or pass."), "name")
        thing, throw = self.priced(scene.dice, me)
        offer = thing.but(quantity=self.quantity)
        return done(
            say("priced", who=me, item=offer.label),
            throw,
            say("price.is", item=offer.label, count=offer.cost, coins=term("coins"), about=[me]),
            sheets={me.ref: me.sheet.but(offers=(*me.sheet.offers, offer))},
        )


def offers(scene: Scene[Adventurer]) -> list[Choice]:
    return [Choice(offer.id, f"{offer.label} ({offer.cost})") for offer in scene.me.sheet.offers]


Offered = Annotated[str, Field(title=gettext_noop("Thing")), Choices(offers)]


class Buy(Action):
    label = gettext_noop("Buy")
    icon = "coins"

    offer: Offered
    credit: bool = Field(False, title=gettext_noop("Add what I cannot pay to my debt"))

    def preview(self, scene: Scene[Adventurer]) -> Iterable[Line]:
        after = self.run(scene).sheets[scene.me.ref]
        yield from self.rehearsal(scene)
        if after.debt != scene.me.sheet.debt:
            yield arrest_chance(scene.me, after)

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        offer = find(me.sheet.offers, self.offer)
        owed = max(offer.cost - me.sheet.coins, 0) if self.credit else 0
        paid, debt = offer.cost - owed, me.sheet.debt + owed
        sheet = add_coins(put_in(me.sheet, offer), -paid).but(
            debt=debt, offers=without(me.sheet.offers, offer.id)
        )
        lines = (
            [say("bought.paid", who=me, count=paid, coins=term("coins"), total=sheet.coins)] if paid else []
        )
        if owed:
            lines.append(say("bought.owed", who=me, count=owed, debt=debt))
        return done(say("bought", who=me, item=offer.label), *lines, sheets={me.ref: sheet})


class Decline(Action):
    label = gettext_noop("Pass")
    icon = "bin"

    offer: Offered

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        offer = find(me.sheet.offers, self.offer)
        return done(
            say("declined", who=me, item=offer.label),
            sheets={me.ref: me.sheet.but(offers=without(me.sheet.offers, offer.id))},
        )


class Repay(Action):
    label = gettext_noop("Repay debt")
    icon = "coins"

    amount: int | None = Field(
        None,
        title=gettext_noop("Coins"),
        description=gettext_noop("Blank for as much as you can."),
        ge=1,
        le=MOST_COINS,
    )

    @classmethod
    def barred(cls, scene: Scene[Adventurer]) -> str:
        if not scene.me.sheet.debt:
            return _("Nothing is owed.")
        return "" if scene.me.sheet.coins else _("There are no coins to repay it with.")

    def preview(self, scene: Scene[Adventurer]) -> Iterable[Line]:
        outcome = self.run(scene)
        return [outcome.record.title, arrest_chance(scene.me, outcome.sheets[scene.me.ref])]

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        amount = self.amount or min(me.sheet.coins, me.sheet.debt)
        if amount > me.sheet.debt:
            raise Refusal(_("The debt is only {debt}.").format(debt=me.sheet.debt), "amount")
        sheet = add_coins(me.sheet, -amount).but(debt=me.sheet.debt - amount)
        return done(
            say("repaid", who=me, count=amount, coins=term("coins"), debt=sheet.debt),
            *([] if sheet.debt else [say("repaid.all", who=me)]),
            sheets={me.ref: sheet},
        )


class Arrival(Action):
    label = gettext_noop("Arrive in a settled place")
    icon = "flag"
    rolls = True

    place: Words = Field("", title=gettext_noop("Place"))

    def arrive(self, dice: Dice, debtors: Iterable[Character[Adventurer]]) -> Done:
        entries: list[Throw | Line] = []
        for who in debtors:
            with rolling_for(who.name):
                result = dice.throw(ArrestRoll(debt=who.sheet.debt))
            entries.append(thrown(who, "debt", result, [announce("arrest.under", debt=who.sheet.debt)]))
            if result.outcome == "arrest":
                entries.append(announce("arrest.tried", who=who))
        title = announce("arrived.at", place=self.place) if self.place else announce("arrived")
        return done(title, *(entries or [announce("arrived.clear")]))


class ArriveAlone(Arrival):
    help = gettext_noop("A roll of 3d6 below what you owe brings the bailiffs.")

    @classmethod
    def barred(cls, scene: Scene[Adventurer]) -> str:
        return PlayersRoll.barred(scene) or ("" if scene.me.sheet.debt else _("Nothing is owed."))

    def chance(self, scene: Scene[Adventurer]) -> Fraction:
        return 1 - scene.me.sheet.arrest_chance

    def run(self, scene: Scene[Adventurer]) -> Done:
        return self.arrive(scene.dice, [scene.me])


def _debtors(scene: Scene[Adventurer]) -> list[Character[Adventurer]]:
    return [who for who in scene.party if who.sheet.debt]


class ArriveTogether(Arrival):
    help = gettext_noop("Everyone in debt rolls 3d6. Under the debt, someone tries to arrest them.")
    narrators_only = True

    def preview(self, scene: Scene[Adventurer]) -> Iterable[Line]:
        return [arrest_chance(who, who.sheet) for who in _debtors(scene)] or [announce("arrived.clear")]

    def run(self, scene: Scene[Adventurer]) -> Done:
        return self.arrive(scene.dice, _debtors(scene))
