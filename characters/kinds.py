from typing import Any, get_args

from django.dispatch import receiver
from django.utils.translation import gettext as _

from campaigns.core.kinds import ThingKind, register_thing, register_words, thing_erased
from campaigns.core.models import Campaign, Thing
from campaigns.core.viewer import Viewer
from campaigns.pictures.picture import PICTURE
from characters.storage import AWAY, BOTH, CHARACTER, NPC, Details
from rules.errors import Refusal
from rules.npcs import Persona
from rules.sheets import Status
from rules.translation import gettext_noop


def _check(campaign: Campaign, thing: Thing) -> Details:
    details = Details.checked(thing.data)
    if not thing.name.strip() or thing.status not in (AWAY, *get_args(Status)):
        raise Refusal(_("A character needs a name, and a status such as “active”."))
    # A persona's look may be as long as a description.
    Persona.checked({**details.persona, "look": str(details.persona.get("look", ""))[:1]})
    return details.but(sheet=campaign.game.sheet.checked(details.sheet).stored())


def _seen(viewer: Viewer, thing: Thing) -> dict[str, Any]:
    if viewer.narrates:
        return dict(thing.data)
    own = thing.kind == CHARACTER and thing.owner == viewer.seat.ref
    return Details(
        sheet=thing.data["sheet"] if viewer.sees_inside(thing) else {},
        description=thing.data["description"],
        notes=thing.data["notes"] if own else "",
        portrait=thing.data["portrait"],
    ).stored()


register_thing(
    ThingKind(
        name=CHARACTER,
        label=gettext_noop("Character"),
        icon="person",
        most=500,
        route="sheet",
        check=_check,
        seen=_seen,
    )
)
register_thing(
    ThingKind(
        name=NPC,
        label=gettext_noop("NPC"),
        icon="skull",
        most=10_000,
        route="sheet",
        check=_check,
        seen=_seen,
        is_closed=lambda npc: not npc.owner,  # a hireling's numbers are open
    )
)
register_words(
    {
        "character.typed_in": gettext_noop("{who} joins the story, from a paper sheet"),
        "character.imported": gettext_noop("{who} joins the story, imported from a file"),
        "character.edited": gettext_noop("{who}’s sheet is changed by hand"),
        "character.field": gettext_noop("{field}: {before} → {after}"),
        "character.renamed": gettext_noop("{before} is now called {who}"),
        "character.portrayed": gettext_noop("{who}’s portrait is changed"),
        "character.noted": gettext_noop("{who}’s notes are changed"),
        "character.active": gettext_noop("{who} is back in the story"),
        "character.retired": gettext_noop("{who} retires"),
        "character.dead": gettext_noop("{who} is dead"),
        "character.away": gettext_noop("{who} leaves the scene"),
        "character.binned": gettext_noop("{who} goes in the bin"),
        "character.assigned": gettext_noop("{who} is now played by {seat}"),
        "character.unassigned": gettext_noop("{who} has no player now"),
        "npc.added": gettext_noop("{who} is in play"),
        "npc.revealed": gettext_noop("You meet {who}"),
        "npc.hidden": gettext_noop("{who} is hidden again"),
    }
)


@receiver(thing_erased)
def _erase_portrait(campaign: Campaign, thing: Thing, **_signal: Any) -> None:
    if thing.kind in BOTH and (ref := thing.data["portrait"]):
        shared = campaign.things.filter(kind__in=BOTH, data__portrait=ref).exclude(pk=thing.pk).exists()
        for portrait in () if shared else campaign.things.filter(kind=PICTURE, ref=ref):
            thing_erased.send(Thing, campaign=campaign, thing=portrait)
            portrait.delete()
