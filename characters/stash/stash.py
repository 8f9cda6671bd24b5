"""Each move takes from one holder and gives to the other in one write, so nothing is lost or doubled."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns.core.audience import EVERYONE
from campaigns.core.kinds import ThingKind, all_of_it, register_thing, register_words
from campaigns.core.models import Campaign, Thing
from campaigns.core.viewer import Viewer
from campaigns.core.write import Write
from campaigns.live.regions import region
from characters.scenes import character_of, record_done, scene_for
from rules.actions import done
from rules.errors import Refusal
from rules.inventory import add_coins, put_in, take_out
from rules.records import Line, announce, term
from rules.sheets import Item, Sheet
from rules.translation import gettext_noop

STASH = "stash"


def _contents(campaign: Campaign, thing: Thing | None) -> Sheet[Any]:
    """A stash is the part of a sheet that all games share, holding this game's kind of item."""
    holder: type[Sheet[Any]] = Sheet[campaign.game.item]  # type: ignore[name-defined]
    return holder.checked(thing.data if thing else {})


def contents_for(viewer: Viewer) -> Sheet[Any]:
    return _contents(viewer.campaign, viewer.things(STASH).first())


register_thing(
    ThingKind(
        name=STASH,
        label=gettext_noop("Party stash"),
        icon="chest",
        route="stash_thing",
        check=_contents,
        seen=all_of_it,
        may_edit=lambda viewer, thing: True,
    )
)
register_words(
    {
        "stash.added": gettext_noop("The stash gains {count} × {item}"),
        "stash.added.one": gettext_noop("The stash gains {item}"),
        "stash.discarded": gettext_noop("{item} is thrown out of the stash"),
        "stash.stowed": gettext_noop("{who} puts {count} × {item} in the stash"),
        "stash.stowed.one": gettext_noop("{who} puts {item} in the stash"),
        "stash.taken": gettext_noop("{who} takes {count} × {item} from the stash"),
        "stash.taken.one": gettext_noop("{who} takes {item} from the stash"),
        "stash.paid_in": gettext_noop("{who} puts {count} {coins} in the stash"),
        "stash.drawn": gettext_noop("{who} takes {count} {coins} from the stash"),
        "stash.gained": gettext_noop("The stash gains {count} {coins}"),
        "stash.spent": gettext_noop("{count} {coins} spent from the stash"),
        "stash.split": gettext_noop("{count} {coins} each for {party}, with {left} left in the stash"),
    }
)


@region("stash", STASH)
def stash_region(viewer: Viewer, argument: str) -> str:
    return viewer.html("stash/contents.html", stash=contents_for(viewer))


class Stash:
    def __init__(self, write: Write) -> None:
        self.write = write
        self.thing = write.viewer.things(STASH).first()
        self.held = _contents(write.campaign, self.thing)

    def _settle(self, held: Sheet[Any], title: Line, sheets: dict[Thing, Any] | None = None) -> None:
        write, sheets = self.write, sheets or {}
        empty = self.held.stored()
        stash = self.thing or write.create(
            STASH, _("Party stash"), audience=EVERYONE, undoable=False, data=empty
        )
        write.update(stash, data=held.stored())
        result = done(title, sheets={thing.ref: sheet for thing, sheet in sheets.items()})
        scene = scene_for(write.viewer, cast=lambda: list(sheets))
        record_done(write, "stash", result, scene, {thing.ref: thing for thing in sheets})

    def _take_out(self, id: str, count: int | None) -> tuple[Sheet[Any], Item]:
        if not any(item.id == id for item in self.held.items):
            raise Refusal(_("Someone got there first: that is no longer in the stash."))
        return take_out(self.held, id, count)

    def _paid(self, amount: int) -> Sheet[Any]:
        if self.held.coins + amount < 0:
            raise Refusal(_("The stash holds only {coins}.").format(coins=self.held.coins))
        return add_coins(self.held, amount)

    def add(self, item: Item) -> None:
        self._settle(put_in(self.held, item), announce("stash.added", item=item.name, count=item.quantity))

    def discard(self, id: str) -> None:
        held, item = self._take_out(id, None)
        self._settle(held, announce("stash.discarded", item=item.name))

    def stow(self, thing: Thing, id: str, count: int | None) -> None:
        giver = character_of(self.write.viewer, thing)
        sheet, item = take_out(giver.sheet, id, count)
        title = announce("stash.stowed", who=giver, item=item.name, count=item.quantity)
        self._settle(put_in(self.held, item), title, {thing: sheet})

    def take(self, thing: Thing, id: str, count: int | None) -> None:
        taker = character_of(self.write.viewer, thing)
        held, item = self._take_out(id, count)
        title = announce("stash.taken", who=taker, item=item.name, count=item.quantity)
        self._settle(held, title, {thing: put_in(taker.sheet, item)})

    def pay(self, thing: Thing | None, amount: int) -> None:
        """Coins into the stash, or out if negative: a character's, or with none, the outside world's."""
        money = {"count": abs(amount), "coins": term("coins")}
        if not thing:
            self._settle(
                self._paid(amount), announce("stash.gained" if amount > 0 else "stash.spent", **money)
            )
            return
        payer = character_of(self.write.viewer, thing)
        title = announce("stash.paid_in" if amount > 0 else "stash.drawn", who=payer, **money)
        self._settle(self._paid(amount), title, {thing: add_coins(payer.sheet, -amount)})

    def split(self, things: list[Thing]) -> None:
        share, left = divmod(self.held.coins, len(things))
        if not share:
            raise Refusal(_("The stash holds only {coins}: not one each.").format(coins=self.held.coins))
        party = [character_of(self.write.viewer, thing) for thing in things]
        title = announce("stash.split", count=share, coins=term("coins"), party=party, left=left)
        sheets = {thing: add_coins(each.sheet, share) for thing, each in zip(things, party, strict=True)}
        self._settle(self.held.but(coins=left), title, sheets)
