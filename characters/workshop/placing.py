"""Brings NPCs into a campaign, hidden."""

from collections.abc import Iterable

from campaigns.core.models import Thing
from campaigns.core.viewer import Viewer
from campaigns.core.write import Write, who
from characters.roster import add_npc
from characters.storage import ACTIVE, NPC
from characters.workshop.bench import npc_names
from characters.workshop.designs import Design, Profile
from rules.npcs import Order, Persona, generate
from rules.npcs.casting import numbered
from rules.npcs.persona import Setting
from rules.records import announce

RECENT = 20


def _latest_personas(viewer: Viewer) -> list[Persona]:
    ids = viewer.things(NPC).order_by("-pk").values("pk")[:RECENT]  # spares sorting a thousand sheets
    latest = Thing.objects.filter(pk__in=ids).order_by("-pk").values_list("data__persona", flat=True)
    return [Persona.checked(persona) for persona in latest if persona]


def _setting_of(latest: list[Persona], otherwise: Setting = "fantasy") -> Setting:
    return latest[0].setting if latest else otherwise


def usual_setting(viewer: Viewer, otherwise: Setting = "fantasy") -> Setting:
    """That of the campaign's newest NPC, so that no robot wanders into a fairy tale."""
    return _setting_of(_latest_personas(viewer), otherwise)


def place(write: Write, designs: Iterable[Design], status: str = ACTIVE, copies: int = 1) -> list[Thing]:
    """Several copies are numbered, and so is one whose name or its first number is already in use."""
    taken, things = npc_names(write.viewer), []
    for design in designs:
        sheet = Profile(write.campaign.system, design).npc.sheet
        details = {
            "description": design.persona.look,
            "persona": design.persona.stored(),
            "notes": design.notes,
        }
        free = copies == 1 and {design.name.casefold(), f"{design.name} 1".casefold()}.isdisjoint(
            map(str.casefold, taken)
        )
        names = [design.name] if free else numbered(design.name[:110], copies, taken)
        taken += names
        things += [add_npc(write, name, sheet, status, **details) for name in names]
    if things:
        key = "npc.prepared" if status != ACTIVE else "npc.added" if len(things) == 1 else "npcs.added"
        write.log("npc.added", announce(key, who=list(map(who, things))))
    return things


def improvise(write: Write, rung: str) -> Thing:
    """A new NPC in play, in the campaign's usual setting and unlike its latest ones."""
    viewer = write.viewer
    latest = _latest_personas(viewer)
    order = Order.checked({"rung": rung, "setting": _setting_of(latest)})
    npcs = generate(write.campaign.system, order, write.dice, npc_names(viewer), latest)
    return place(write, map(Design.of_npc, npcs))[0]
