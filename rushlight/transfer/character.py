"""One character or NPC as a file, for another campaign of the same game."""

import base64
from contextlib import AbstractContextManager, ExitStack
from io import BytesIO
from typing import Any, Literal

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.core.audience import EVERYONE, NARRATORS, audience_of
from campaigns.core.kinds import THING_KINDS
from campaigns.core.models import LONGEST_NAME, Thing
from campaigns.core.viewer import Viewer
from campaigns.core.write import Write, who
from campaigns.pictures.decoding import SIZES, Decoded, decode
from campaigns.pictures.picture import PORTRAIT, adding
from characters.storage import ACTIVE, NPC, Details, Notes
from rules.errors import Refusal
from rules.records import announce
from rules.registry import game_of
from rules.translation import gettext_noop
from rules.values import Text, Value
from rushlight.transfer.checks import check_thing
from rushlight.transfer.documents import blaming, document, dumped
from rushlight.transfer.exporting import picture_bytes
from rushlight.transfer.format import VERSION
from rushlight.transfer.reading import known_game

FORMAT = "rushlight-character"
MOST_MEGABYTES = 8


class CharacterFile(Value):
    format: str = FORMAT
    version: int = VERSION
    system: str
    kind: Literal["character", "npc"] = "character"
    name: str = Field(title=gettext_noop("Name"), min_length=1, max_length=LONGEST_NAME)
    sheet: dict[str, Any]
    description: Text = ""
    notes: Notes = ""
    persona: dict[str, Any] = {}
    portrait: str = ""  # a picture, in Base64


def export_character(viewer: Viewer, thing: Thing) -> bytes:
    data = THING_KINDS[thing.kind].seen(viewer, thing)
    if not data or not viewer.sees_inside(thing):
        raise PermissionDenied(_("“{name}” has no sheet that you can see.").format(name=thing.name))
    picture = picture_bytes(viewer.campaign, data["portrait"], "full") if data["portrait"] else None
    fields = {**data, "portrait": base64.b64encode(picture or b"").decode()}
    file = CharacterFile.checked(
        {"system": viewer.campaign.system, "kind": thing.kind, "name": thing.name} | fields
    )
    return dumped(file.stored(), indent=1)


def _portrait(text: str) -> Decoded:
    with blaming(_("Portrait")):
        try:
            content = base64.b64decode(text)
        except ValueError:
            raise Refusal(_("That picture is damaged or cut short.")) from None
        return decode(BytesIO(content), SIZES["phone"])


def import_character(viewer: Viewer, raw: bytes, writing: AbstractContextManager[Write]) -> Thing:
    """A character is the importer's to play, and an NPC arrives hidden. All is checked before the lock."""
    campaign, file = viewer.campaign, CharacterFile.checked(document(raw, FORMAT))
    known_game(file.system)
    if file.system != campaign.system:
        reason = _("{name} was made for {theirs}, and this campaign plays {ours}.")
        raise Refusal(
            reason.format(name=file.name, theirs=game_of(file.system).name, ours=campaign.game.name)
        )
    is_npc = file.kind == NPC
    if is_npc and not viewer.narrates:
        raise Refusal(_("{name} is an NPC, which only a narrator can bring in.").format(name=file.name))
    details = Details(sheet=file.sheet, description=file.description, notes=file.notes, persona=file.persona)
    draft = Thing(kind=file.kind, name=file.name, status=ACTIVE, data=details.stored())
    check_thing(campaign, draft)
    with ExitStack() as stack:
        if file.portrait:
            fields = {"audience": audience_of(NARRATORS, viewer.seat.ref), "status": PORTRAIT}
            write, picture = stack.enter_context(
                adding(writing, campaign, _portrait(file.portrait), file.name, **fields)
            )
            draft.data["portrait"] = picture.ref
        else:
            write = stack.enter_context(writing)
        audience, owner = (NARRATORS, "") if is_npc else (EVERYONE, viewer.seat.ref)
        thing = write.create(
            file.kind, file.name, audience=audience, owner=owner, status=ACTIVE, data=draft.data
        )
        write.log(
            "npc.added" if is_npc else "character.created", announce("character.imported", who=who(thing))
        )
        write.landing = viewer.link("sheet", thing.ref)
    return thing
