"""A stretch of the log, newest first."""

from dataclasses import dataclass

from django.utils.safestring import SafeString, mark_safe

from campaigns.core.models import Event, Thing
from campaigns.core.viewer import Viewer
from campaigns.log.entries import entries_html, entry_html

PAGE_SIZE = 30


@dataclass(frozen=True)
class Stretch:
    viewer: Viewer
    events: list[Event]
    more: bool
    about: Thing | None

    @property
    def html(self) -> SafeString:
        return entries_html(self.viewer, self.events)

    @property
    def latest_roll(self) -> str:
        html = next((entry_html(self.viewer, event) for event in self.events if event.rolled), "")
        return mark_safe(html.replace('id="entry-', 'id="latest-', 1))

    @property
    def older(self) -> str:
        about = f"&about={self.about.ref}" if self.about else ""
        return f"{self.viewer.link('log_older')}?before={self.events[-1].number}{about}" if self.more else ""


def stretch(
    viewer: Viewer, *, before: int | None = None, about: Thing | None = None, size: int = PAGE_SIZE
) -> Stretch:
    events = viewer.events().defer("changes").order_by("-number")
    if before is not None:
        events = events.filter(number__lt=before)
    if about:
        mentions = {"mentions__thing": about, **({} if viewer.narrates else {"mentions__public": True})}
        events = events.filter(**mentions).order_by("-mentions__event_id")
    found = list(events[: size + 1])
    return Stretch(viewer, found[:size], len(found) > size, about)
