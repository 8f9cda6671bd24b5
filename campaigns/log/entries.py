"""An event as one viewer reads it."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString, mark_safe
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.core.audience import EVERYONE, NARRATORS
from campaigns.core.cache import cached
from campaigns.core.directory import listings
from campaigns.core.kinds import EVENT_TEMPLATES, SITE_TONES
from campaigns.core.models import Event
from campaigns.core.secrecy import named_in
from campaigns.core.viewer import Viewer
from rules.dice import Die
from rules.records import Line, Record, Throw


@dataclass(frozen=True)
class ShownThrow:
    name: str
    label: str
    dice: tuple[Die, ...]
    outcome: str
    tone: str
    value: int | None
    notes: list[str]

    def sentence(self, introduced: bool) -> str:
        """As it would be said aloud. `introduced` if the title has told who rolled what."""
        kept = [str(die.face) for die in self.dice if die.kept]
        dropped = [str(die.face) for die in self.dice if not die.kept]
        told = (
            [ngettext("The die shows {}", "The dice show {}", len(kept)).format(_listed(kept))]
            if kept
            else []
        )
        if dropped:
            told.append(_("with {} dropped").format(_listed(dropped)))
        if self.value is not None:
            told.append(_("making {}").format(self.value) if told else str(self.value))
        heading = "" if introduced else ", ".join(filter(None, (self.name, self.label)))
        return ". ".join(filter(None, (heading, ": ".join(filter(None, (", ".join(told), self.outcome))))))


def _listed(words: list[str]) -> str:
    return str(get_text_list(list(words), _("and")))


def _shown_throw(viewer: Viewer, throw: Throw) -> ShownThrow:
    kept = [die.face for die in throw.dice if die.kept]
    return ShownThrow(
        name=viewer.name_of(throw.who) if throw.who else "",
        label=viewer.phrase(throw.label),
        dice=throw.dice,
        outcome="" if throw.outcome == "rolled" else viewer.phrase(Line(key=throw.outcome)),
        tone=viewer.campaign.game.tones.get(throw.outcome) or SITE_TONES.get(throw.outcome, "neutral"),
        value=None if kept == [throw.value] else throw.value,
        notes=[viewer.phrase(note) for note in throw.notes],
    )


def shown_parts(viewer: Viewer, record: Record) -> list[ShownThrow | str]:
    """For log/parts.html."""
    return [
        _shown_throw(viewer, part) if isinstance(part, Throw) else viewer.phrase(part)
        for part in record.entries
    ]


def may_undo(viewer: Viewer, event: Event) -> bool:
    """Narrators undo anything in play; players their own changes, but not their rolls."""
    own = event.actor == viewer.seat.ref and not event.rolled
    return event.undoable and not event.undone and viewer.may_write and (viewer.narrates or own)


def may_redact(viewer: Viewer, event: Event) -> bool:
    own = event.actor == viewer.seat.ref
    return event.kind == "talk" and not viewer.behind and (viewer.narrates or own)


@dataclass(frozen=True)
class Entry:
    viewer: Viewer
    event: Event

    @cached_property
    def record(self) -> Record:
        return Record.model_validate(
            (self.viewer.narrates and self.event.narrators_record) or self.event.record
        )

    @property
    def named(self) -> list[str]:
        """The things it names."""
        event, viewer = self.event, self.viewer
        key = ("named", event.campaign_id, event.number, event.version, viewer.narrates)
        named = cached(key, lambda: " ".join(sorted(set(named_in(self.record)))))
        return [ref for ref in named.split() if ref not in viewer.seats]

    @cached_property
    def about(self) -> list[str]:
        """Those of them that this viewer knows of."""
        found = listings(self.viewer.campaign, self.named)
        return [ref for ref, listing in found.items() if listing and self.viewer.sees(listing.audience)]

    @property
    def actor(self) -> str:
        return self.viewer.name_of(self.event.actor)

    @cached_property
    def title(self) -> str:
        return self.viewer.phrase(self.record.title)

    @cached_property
    def parts(self) -> list[ShownThrow | str]:
        return shown_parts(self.viewer, self.record)

    @property
    def plain_roll(self) -> bool:
        """One throw, whose thrower and label the title has already given."""
        throws = [part for part in self.parts if isinstance(part, ShownThrow)]
        return len(throws) == 1 and throws[0].name in self.title and throws[0].label in self.title

    @property
    def sentence(self) -> str:
        """The whole entry as plain text."""
        parts = (part if isinstance(part, str) else part.sentence(self.plain_roll) for part in self.parts)
        return " ".join(
            text if text.endswith((".", "?", "!")) else f"{text}." for text in (self.title, *parts)
        )

    @property
    def only_for(self) -> str:
        """Who can see it, when that is not everyone."""
        if self.event.audience == EVERYONE:
            return ""
        narrator = _(self.viewer.campaign.game.narrator_title)
        keys = self.event.audience.split()
        seats = [self.viewer.seats[key] for key in keys if key in self.viewer.seats]
        names = [seat.name for seat in seats if not (NARRATORS in keys and seat.role == "narrator")]
        return ", ".join([*names, *([narrator] if NARRATORS in keys else [])]) or _("you")

    @property
    def may_undo(self) -> bool:
        return may_undo(self.viewer, self.event)

    @property
    def may_redact(self) -> bool:
        return may_redact(self.viewer, self.event)


def entry_html(viewer: Viewer, event: Event) -> SafeString:
    """Rendered once for all who would read it alike. The caller has checked the event's audience."""
    entry, campaign = Entry(viewer, event), viewer.campaign
    version = (campaign.ref, event.number, event.version, campaign.stamp())
    known = " ".join(entry.about)
    template = EVENT_TEMPLATES.get(event.kind, "log/entry.html")
    key = ("entry", *version, viewer.rights, known, entry.may_redact, entry.may_undo)
    return mark_safe(cached(key, lambda: viewer.html(template, entry=entry, event=event, about=known)))
