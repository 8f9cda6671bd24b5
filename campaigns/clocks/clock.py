from math import cos, sin, tau

from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.core.audience import EVERYONE, NARRATORS
from campaigns.core.kinds import ThingKind, all_of_it, register_thing, register_words
from campaigns.core.models import Thing
from campaigns.core.viewer import Viewer
from campaigns.core.write import Write, who
from campaigns.live.regions import region
from rules.errors import Refusal
from rules.records import announce
from rules.translation import gettext_noop
from rules.values import Value

CLOCK = "clock"
MOST_SEGMENTS = 24
MOST_CLOCKS = 60


class Clock(Value):
    size: int = Field(6, title=gettext_noop("Segments"), ge=2, le=MOST_SEGMENTS)
    filled: int = Field(0, ge=0, le=MOST_SEGMENTS)

    @property
    def full(self) -> bool:
        return self.filled >= self.size

    @property
    def wedges(self) -> list[tuple[str, bool]]:
        """An SVG path for each segment of a unit circle, clockwise from the top, and whether it is filled."""
        rim = [
            f"{sin(tau * at / self.size):.3f} {-cos(tau * at / self.size):.3f}" for at in range(self.size + 1)
        ]
        return [(f"M0 0L{rim[at]}A1 1 0 0 1 {rim[at + 1]}Z", at < self.filled) for at in range(self.size)]


register_thing(
    ThingKind(
        name=CLOCK,
        label=gettext_noop("Clock"),
        icon="clock",
        check=lambda campaign, thing: Clock.checked(thing.data),
        seen=all_of_it,
    )
)
register_words(
    {
        "clock.started": gettext_noop("A clock starts: {who}"),
        "clock.ticked": gettext_noop("{who}: {filled} of {size}"),
        "clock.full": gettext_noop("{who}: the clock is full"),
        "clock.changed": gettext_noop("A clock is changed: {who}"),
        "clock.shown": gettext_noop("A clock is running: {who}, at {filled} of {size}"),
        "clock.hidden": gettext_noop("A clock is hidden: {who}"),
        "clock.binned": gettext_noop("A clock stops: {who}"),
    }
)


@region("clocks", CLOCK, cast=False)
def clocks(viewer: Viewer, argument: str) -> str:
    found = [(thing, Clock.checked(thing.data)) for thing in viewer.things(CLOCK).order_by("pk")]
    return viewer.html("clocks/clocks.html", clocks=found)


def start_clock(write: Write, name: str, clock: Clock, *, shared: bool) -> Thing:
    if write.viewer.things(CLOCK).count() >= MOST_CLOCKS:
        raise Refusal(
            _("A campaign can run {limit} clocks at once. Remove one first.").format(limit=MOST_CLOCKS)
        )
    thing = write.create(CLOCK, name, audience=EVERYONE if shared else NARRATORS, data=clock.stored())
    write.log("clock.started", announce("clock.started", who=who(thing)))
    return thing


def tick(write: Write, thing: Thing, by: int) -> None:
    was = Clock.checked(thing.data)
    if not 0 <= was.filled + by <= was.size:
        raise Refusal(_("That clock is full.") if by > 0 else _("That clock is empty."))
    clock = was.but(filled=was.filled + by)
    write.update(thing, data=clock.stored())
    write.log(
        "clock.ticked",
        announce("clock.full" if clock.full else "clock.ticked", who=who(thing), **clock.stored()),
    )
