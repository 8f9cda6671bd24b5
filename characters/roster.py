"""Characters coming, going and changing hands."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns.core.audience import EVERYONE, NARRATORS
from campaigns.core.models import Role, Thing
from campaigns.core.write import Write, who
from characters.storage import ACTIVE, AWAY, CHARACTER, NPC, Details
from rules.errors import Refusal
from rules.records import announce
from rules.sheets import Sheet


def add_character(write: Write, name: str, sheet: Sheet[Any]) -> Thing:
    """The caller logs it."""
    data = Details(sheet=sheet.stored()).stored()
    return write.create(
        CHARACTER, name, audience=EVERYONE, status=ACTIVE, owner=write.viewer.seat.ref, data=data
    )


def add_npc(write: Write, name: str, sheet: Sheet[Any], status: str = ACTIVE, **details: Any) -> Thing:
    """NPCs start hidden. The caller logs it."""
    data = Details.checked({"sheet": sheet.stored(), **details}).stored()
    return write.create(NPC, name, audience=NARRATORS, status=status, data=data)


def set_status(write: Write, thing: Thing, status: str) -> None:
    if status == AWAY and thing.kind != NPC:
        raise Refusal(_("Only an NPC can be put away."))
    if status == thing.status:
        return
    entering = thing.status == AWAY and status == ACTIVE
    write.update(thing, status=status)
    write.log(
        "character.status", announce("npc.added" if entering else f"character.{status}", who=who(thing))
    )


def bin_character(write: Write, thing: Thing) -> None:
    write.update(thing, binned=True)
    write.log("character.binned", announce("character.binned", who=who(thing)))


def assign(write: Write, thing: Thing, seat_ref: str) -> None:
    """An NPC given to a player becomes their hireling, and so is known to the table."""
    seat = write.viewer.seats.get(seat_ref)
    if seat_ref and (not seat or seat.left or seat.role == Role.SPECTATOR):
        raise Refusal(_("Choose a player or narrator at this table."), "seat")
    if not seat:
        write.update(thing, owner="")
        write.log("character.assigned", announce("character.unassigned", who=who(thing)))
    elif thing.kind == NPC and seat.role == Role.NARRATOR:
        raise Refusal(_("Narrators already play every NPC. Choose a player."), "seat")
    else:
        write.update(thing, owner=seat.ref, audience=EVERYONE)
        write.log("character.assigned", announce("character.assigned", who=who(thing), seat=who(seat)))


def reveal(write: Write, npc: Thing) -> None:
    if npc.audience != EVERYONE:
        write.update(npc, audience=EVERYONE)
        write.log("npc.revealed", announce("npc.revealed", who=who(npc)))


def hide(write: Write, npc: Thing) -> None:
    if npc.audience != NARRATORS:
        write.update(npc, audience=NARRATORS, owner="")
        write.log("npc.hidden", announce("npc.hidden", who=who(npc)))
