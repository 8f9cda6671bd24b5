"""The four choices of who may read a page, to and from an audience."""

from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.core.audience import EVERYONE, NARRATORS, audience_of
from campaigns.core.models import Role, Seat
from campaigns.core.viewer import Viewer
from campaigns.journal.pages import is_private
from rules.errors import Refusal


@dataclass(frozen=True)
class Readers:
    viewer: Viewer
    audience: str
    own: bool = True  # the viewer is the page's author

    @property
    def narrator(self) -> str:
        return _(self.viewer.campaign.game.narrator_title)

    @property
    def others(self) -> list[tuple[Seat, bool]]:
        """Who could be chosen, and whether they are."""
        seats = [seat for seat in self.viewer.members if seat.role != Role.NARRATOR]
        return [(seat, seat.ref in self.audience) for seat in seats if seat.ref != self.viewer.seat.ref]

    @property
    def choice(self) -> str:
        if self.audience == EVERYONE:
            return "everyone"
        if is_private(self.audience):
            return "me"
        return "chosen" if any(chosen for _seat, chosen in self.others) else "narrators"

    @property
    def label(self) -> str:
        if self.audience == EVERYONE:
            return ""
        if is_private(self.audience):
            return _("Only you")
        names = [self.viewer.name_of(key) for key in self.audience.split() if key != NARRATORS]
        return _("Only {names}").format(names=", ".join([*sorted(names), self.narrator]))


def default_audience(viewer: Viewer) -> str:
    return NARRATORS if viewer.narrates else EVERYONE


def audience_chosen(viewer: Viewer, form: QueryDict) -> str:
    always = (NARRATORS, "" if viewer.narrates else viewer.seat.ref)
    match form.get("readers"):
        case None:
            return default_audience(viewer)
        case "everyone":
            return EVERYONE
        case "narrators":
            return audience_of(*always)
        case "me" if viewer.private_key:
            return viewer.private_key
        case "chosen":
            seats = [seat.ref for seat in viewer.members if seat.ref in form.getlist("seats")]
            if seats:
                return audience_of(*always, *seats)
            raise Refusal(_("Tick at least one person."), "readers")
    raise Refusal(_("Choose who may read it."), "readers")
