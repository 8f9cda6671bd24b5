from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.core.audience import EVERYONE, NARRATORS, audience_of
from campaigns.core.write import Write
from campaigns.tray.rolling import roll_typed
from rules import notation
from rules.errors import Refusal
from rules.records import announce
from rules.translation import gettext_noop
from rules.values import Value

LONGEST_TALK = 1000


class Talk(Value):
    text: str = Field(title=gettext_noop("Message"), min_length=1, max_length=LONGEST_TALK)
    to: str = ""  # a seat's ref or "narrators", for a whisper


def audience_for(write: Write, to: str) -> str:
    if not to:
        return EVERYONE
    if to != NARRATORS and to not in {seat.ref for seat in write.viewer.members}:
        raise Refusal(_("That person is no longer at this table."), "to")
    return audience_of(to, write.viewer.seat.ref)


def speak(write: Write, talk: Talk) -> None:
    audience = audience_for(write, talk.to)
    if notation.is_command(talk.text):
        roll_typed(write, talk.text, field="text", audience=audience)
    else:
        write.log("talk", announce("text", text=talk.text), audience=audience)
