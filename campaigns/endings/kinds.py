from django.utils.translation import gettext as _

from campaigns.core.kinds import THING_KINDS, register_words
from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.endings.bin import binned
from campaigns.live.regions import region
from rules.translation import gettext_noop

MOST_LISTED = 200

register_words(
    {
        "redacted": gettext_noop("This message was erased"),
        "bin.restored": gettext_noop("{who} comes back out of the bin"),
        "bin.erased": gettext_noop("Things erased from the bin: {count}"),
        "campaign.archived": gettext_noop("The campaign is archived"),
        "campaign.reopened": gettext_noop("The campaign is back in play"),
        "seat.renamed.nameless": gettext_noop("{who} takes a new name"),
    }
)


@region("bin", need=Role.PLAYER)
def bin_list(viewer: Viewer, argument: str) -> str:
    things = binned(viewer)
    kinds = [THING_KINDS[thing.kind] for thing in things[:MOST_LISTED]]
    rows = [(thing, kind.icon or "bin", _(kind.label)) for thing, kind in zip(things, kinds, strict=False)]
    newest = things[0].version if things else 0
    return viewer.html("endings/bin_list.html", rows=rows, count=len(things), newest=newest)
