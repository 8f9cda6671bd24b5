"""How an asked roll is kept."""

from typing import Any

from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.core.cache import cached
from campaigns.core.kinds import ThingKind, register_thing, register_words
from campaigns.core.models import Campaign, Thing
from campaigns.core.viewer import Viewer
from campaigns.core.write import Write
from rules.errors import Refusal
from rules.translation import gettext_noop
from rules.values import Listed, Value, Words, replaced

ASK = "ask"
OPEN = "open"
CLOSED = "closed"


class Part(Listed):
    """What is asked of one character, whose ref is its id."""

    terms: dict[str, Any] = {}  # the parameters that the narrator set
    answer: dict[str, Any] | None = None  # all the parameters, once it is answered
    faces: tuple[tuple[int, int], ...] = ()  # a contestant's real dice, as sides and face
    event: int | None = None  # the number of the event that holds its roll

    @property
    def waiting(self) -> bool:
        return self.answer is None


class Ask(Value):
    action: str
    stakes: Words = Field("", title=gettext_noop("At stake"))
    settings: dict[str, Any] = {}  # a contest's own parameters
    parts: tuple[Part, ...] = ()

    @property
    def finished(self) -> bool:
        return all(part.event for part in self.parts)

    def part(self, ref: str) -> Part:
        for part in self.parts:
            if part.id == ref:
                return part
        raise Refusal(_("That character has not been asked for this roll."))

    def with_part(self, part: Part) -> Ask:
        return self.but(parts=replaced(self.parts, part))


def _check(campaign: Campaign, thing: Thing) -> None:
    game = campaign.game
    if Ask.checked(thing.data).action not in filter(None, (*game.asks, game.contest)):
        raise Refusal(_("This game has no such roll to ask for."))


register_thing(ThingKind(name=ASK, label=gettext_noop("Asked roll"), icon="dice", check=_check))
register_words(
    {
        "ask.made": gettext_noop("A roll is asked of {who}: {what}"),
        "ask.staked": gettext_noop("A roll is asked of {who}: {what}. At stake: {stakes}"),
        "ask.excused": gettext_noop("{who} need not roll after all"),
        "ask.cancelled": gettext_noop("The roll asked of {who} is called off"),
    }
)


def open_asks(campaign: Campaign) -> list[Thing]:
    """Oldest first, whoever may see them."""
    asks = Thing.objects.filter(campaign_id=campaign.pk, kind=ASK, status=OPEN, binned=False)
    return list(asks.order_by("pk"))


def shown_asks(viewer: Viewer) -> list[tuple[Thing, Ask]]:
    campaign = viewer.campaign
    asks = cached(
        ("asks", campaign.ref, campaign.stamp(ASK)),
        lambda: [(thing, Ask.checked(thing.data)) for thing in open_asks(campaign)],
    )
    return [(thing, ask) for thing, ask in asks if viewer.sees(thing.audience)]


def open_ask(viewer: Viewer, ref: str) -> tuple[Thing, Ask]:
    thing = viewer.thing(ref, ASK)
    if thing.status != OPEN:
        raise Refusal(_("That roll is no longer wanted."))
    return thing, Ask.checked(thing.data)


def save(write: Write, thing: Thing, ask: Ask) -> None:
    write.update(thing, data=ask.stored())
