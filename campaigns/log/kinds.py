from campaigns.core.kinds import register_event, register_words
from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.live.regions import region
from rules.translation import gettext_noop

register_event("talk", "log/talk.html")
register_words(
    {
        "something": gettext_noop("Something happens"),
        "undone": gettext_noop("Undone: {what}"),
        "redone": gettext_noop("Restored: {what}"),
        "seat.taken": gettext_noop("{who} takes a seat at the table"),
    }
)


@region("whisper_to", need=Role.PLAYER, cast=False)
def whisper_to(viewer: Viewer, argument: str) -> str:
    return viewer.html("log/whisper_to.html")
