"""How an encounter is kept. Only narrators see the thing; players see what `order.py` makes of it."""

from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.core.cache import cached
from campaigns.core.kinds import ThingKind, register_thing, register_words
from campaigns.core.models import Campaign, Thing
from campaigns.core.write import Write
from rules.errors import Refusal
from rules.translation import gettext_noop
from rules.values import Listed, Text, Value

ENCOUNTER = "encounter"
PREPARED = "prepared"
RUNNING = "running"
ENDED = "ended"
MOST_TAKING_PART = 100


class Place(Listed):
    """Someone's place in the order. Its id is their ref."""

    rank: tuple[int, ...] = ()  # their initiative, where the game has one
    acted: int = Field(0, ge=0)  # the last round in which they took their turn
    down: bool = False  # by the narrator's say, whatever the sheet shows


class Encounter(Value):
    notes: Text = Field("", title=gettext_noop("Notes"))
    reveal: bool = False  # the foes, as it starts
    first: str = Field("", pattern="^(party|foes|)$", title=gettext_noop("Who strikes first"))
    foes: tuple[str, ...] = Field((), title=gettext_noop("NPCs"), max_length=MOST_TAKING_PART)
    round: int = Field(1, ge=1)
    places: tuple[Place, ...] = Field(
        (), title=gettext_noop("Those taking part"), max_length=MOST_TAKING_PART
    )


def _running(campaign: Campaign) -> list[Thing]:
    return list(Thing.objects.filter(campaign_id=campaign.pk, kind=ENCOUNTER, status=RUNNING, binned=False))


def running(campaign: Campaign) -> Thing | None:
    return next(iter(_running(campaign)), None)


def shown_running(campaign: Campaign) -> Thing | None:
    """`running`, shared between requests: for showing, never for changing."""
    found = cached(("encounter", campaign.ref, campaign.stamp(ENCOUNTER)), lambda: _running(campaign))
    return next(iter(found), None)


def save(write: Write, thing: Thing, encounter: Encounter) -> None:
    write.update(thing, data=encounter.stored())


def _check(campaign: Campaign, thing: Thing) -> None:
    Encounter.checked(thing.data)
    if len(_running(campaign)) > 1:
        raise Refusal(_("Another encounter is running. End it first."))


register_thing(
    ThingKind(name=ENCOUNTER, label=gettext_noop("Encounter"), icon="sword", route="encounter", check=_check)
)
register_words(
    {
        "encounter.prepared": gettext_noop("An encounter is prepared: {who}"),
        "encounter.changed": gettext_noop("An encounter is changed: {who}"),
        "encounter.binned": gettext_noop("An encounter goes in the bin: {who}"),
        "encounter.started": gettext_noop("An encounter begins"),
        "encounter.with": gettext_noop("With {who}"),
        "encounter.unseen": gettext_noop("Unseen: {who}"),
        "encounter.round": gettext_noop("Round {round}"),
        "encounter.acted": gettext_noop("{who} has had their turn"),
        "encounter.skipped": gettext_noop("The rest of round {round} is passed over"),
        "encounter.again": gettext_noop("{who} has yet to act"),
        "encounter.moved": gettext_noop("{who} changes place in the order"),
        "encounter.joined": gettext_noop("{who} joins the encounter"),
        "encounter.left": gettext_noop("{who} leaves the encounter"),
        "encounter.down": gettext_noop("{who} is defeated"),
        "encounter.up": gettext_noop("{who} is back in the fight"),
        "encounter.ended": gettext_noop("The encounter ends in round {count}"),
    }
)
