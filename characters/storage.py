"""How characters and NPCs are kept as things."""

from typing import Annotated, Any

from django.db.models import QuerySet
from pydantic import Field

from campaigns.core.cache import cached
from campaigns.core.models import Campaign, Thing
from campaigns.core.prepared import prepared
from rules.hints import Long
from rules.translation import gettext_noop
from rules.values import Text, Value

CHARACTER = "character"
NPC = "npc"
BOTH = (CHARACTER, NPC)

# A thing's status is a `rules.sheets.Status`, or this for an NPC who is prepared but not in play.
ACTIVE = "active"
AWAY = "away"

Notes = Annotated[str, Field(title=gettext_noop("Notes"), max_length=50_000), Long]


class Details(Value):
    sheet: dict[str, Any]
    description: Text = ""  # for anyone who knows the name
    notes: Notes = ""  # for the narrators and, on a player character, its player
    persona: dict[str, Any] = {}  # an NPC's `rules.npcs.Persona`, for narrators only
    portrait: str = Field("", pattern=r"^[a-z0-9]{0,10}$")  # a picture's ref, and so part of a file's name


def sheet_of(campaign: Campaign, thing: Thing) -> Any:
    key = ("sheet", campaign.ref, thing.ref)
    return cached(key, lambda: campaign.game.sheet.model_validate(thing.data["sheet"]), thing.version)


@prepared
def _active(campaign_id: int) -> QuerySet[Thing]:
    return Thing.objects.filter(campaign_id=campaign_id, kind__in=BOTH, status=ACTIVE, binned=False)


def in_play(campaign: Campaign) -> list[Thing]:
    """Active characters, then NPCs, whoever may see them."""
    return sorted(_active(campaign.pk), key=lambda thing: (thing.kind, thing.pk))


def shown_in_play(campaign: Campaign) -> list[Thing]:
    """`in_play`, shared between requests: for showing, never for changing."""
    return cached(("in play", campaign.ref), lambda: in_play(campaign), campaign.stamp(*BOTH))
