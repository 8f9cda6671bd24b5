"""Tells a session from its log, as notes for the group. It reads with a spectator's eyes only."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from campaigns.core.audience import EVERYONE
from campaigns.core.kinds import register_words
from campaigns.core.models import Thing
from campaigns.core.secrecy import named_in
from campaigns.core.viewer import Viewer
from campaigns.journal.passages import unmarked
from campaigns.journal.wikilinks import link_to
from campaigns.sessions.session import events_of, session_of
from characters.storage import ACTIVE, CHARACTER, NPC
from rules.phrasing import COMMON_WORDS
from rules.records import Line, Record, Throw, Who
from rules.translation import gettext_noop

MOST_EVENTS = 5_000
MOST_TOLD = 10  # under each heading, and in each list of names

HEADINGS = {
    "critical": gettext_noop("Criticals"),
    "injury": gettext_noop("Injuries"),
    "loot": gettext_noop("Loot"),
    "growth": gettext_noop("Growth"),
    "party": gettext_noop("Comings and goings"),
    "quest": gettext_noop("Quests"),
}
# Phrases that belong to no one game.
NEWS = {
    **dict.fromkeys(("created", "character.typed_in", "character.dead", "character.retired"), "party"),
    **dict.fromkeys(("quest.active", "quest.done", "quest.failed"), "quest"),
}

register_words({"recap.coins": "{count} {coins}", "recap.item": "{item}", "recap.items": "{count} × {item}"})


def _escaped(text: str) -> str:
    return unmarked(re.sub(r"[\\`*_\[\]<>#|~&]", r"\\\g<0>", " ".join(text.split())))


def _listed(names: Iterable[str]) -> str:
    *most, last = dict.fromkeys(names)
    if len(most) > MOST_TOLD:
        most, last = most[:MOST_TOLD], _("{count} more").format(count=len(most) + 1 - MOST_TOLD)
    return _("{most} and {last}").format(most=", ".join(most), last=last) if most else last


def _counted(names: Iterable[str]) -> str:
    again = _("{what} {count} times")
    return _listed(
        name if count == 1 else again.format(what=name, count=count) for name, count in Counter(names).items()
    )


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


@dataclass
class Fight:
    called: bool = False  # the narrator ran it as an encounter
    foes: list[str] = field(default_factory=list)
    heroes: list[str] = field(default_factory=list)


class Story:
    def __init__(self, viewer: Viewer, thing: Thing) -> None:
        self.viewer, self.game = viewer.on_display, viewer.campaign.game
        self.came = session_of(thing).came
        events = events_of(self.viewer, thing).exclude(kind__in=("undo", "talk")).order_by("number")
        stored = events.values_list("kind", "record")[:MOST_EVENTS]
        records = [(kind, Record.model_validate(record)) for kind, record in stored if record]
        refs = {ref for _kind, record in records for ref in named_in(record)}
        known = viewer.campaign.things.filter(audience=EVERYONE, ref__in=refs).defer("data")
        self.known = {each.ref: each for each in known}

        self.named: set[str] = set()
        self.met: list[str] = []
        self.scenes: list[Fight | str] = []
        self.fight: Fight | None = None
        self.contestants: set[str] = set()  # of the latest contest, whose blows need no telling
        self.criticals: dict[str, list[str]] = defaultdict(list)
        self.finds: dict[str, list[str]] = defaultdict(list)
        self.notes: dict[str, list[str]] = defaultdict(list)
        for kind, record in records:
            self._read(kind, record)

    def _open(self, part: Line | Throw) -> bool:
        """It names no person, and no character who is hidden or was at the time."""
        return all(ref in self.known for ref in named_in(part))

    def _name(self, ref: str) -> str:
        self.named.add(ref)
        return _escaped(self.viewer.name_of(ref))

    def _phrase(self, line: Line) -> str:
        self.named.update(named_in(line))
        return _escaped(self.viewer.phrase(line))

    def _sides(self, refs: Iterable[str]) -> tuple[list[str], list[str]]:
        cast = [self.known[ref] for ref in refs if ref in self.known]
        foes = [each.ref for each in cast if each.kind == NPC and not each.owner]
        return [each.ref for each in cast if each.kind in (CHARACTER, NPC) and each.ref not in foes], foes

    def _read(self, kind: str, record: Record) -> None:
        parts = [part for part in (record.title, *record.entries) if self._open(part)]
        throws = [part for part in parts if isinstance(part, Throw)]
        lines = [part for part in parts if isinstance(part, Line)]
        keys = {line.key for line in (record.title, *lines)}
        if "encounter.started" in keys:
            self.fight = Fight(called=True)
            self.scenes.append(self.fight)
        if kind == f"action.{self.game.contest}" and not self.fight:
            self._contest(throws, [line for line in lines if line is not record.title])
        else:
            self._blows(kind, record)
        if "encounter.ended" in keys:
            self.fight = None
        for throw in throws:
            if self.game.highlights.get(throw.outcome) == "critical":
                self.criticals[throw.who].append(self._phrase(throw.label))
        for line in lines:
            self._note(line)

    def _contest(self, throws: list[Throw], lines: list[Line]) -> None:
        if len({throw.who for throw in throws}) > 1:
            self.contestants = {throw.who for throw in throws}
            told = _("{names} faced off.").format(names=_listed(self._name(throw.who) for throw in throws))
            verdict = [_sentence(self._phrase(line)) for line in lines if any(named_in(line))]
            self.scenes.append(" ".join([told, *verdict[:1]]))

    def _blows(self, kind: str, record: Record) -> None:
        """Outside an encounter, a blow is a game's own action by one side on the other."""
        title = record.title
        aimed = kind.startswith("action.") and "other" in title.args and title.key not in COMMON_WORDS
        heroes, foes = self._sides(named_in(record if self.fight else title))
        if self.fight and (aimed or kind.startswith("encounter.")):
            fight = self.fight
        elif aimed and heroes and foes and not self.contestants.issuperset(heroes + foes):
            earlier = (each for each in self.scenes if isinstance(each, Fight) and not each.called)
            fight = next((each for each in earlier if foes[0] in each.foes), Fight())
            if not fight.foes:
                self.scenes.append(fight)
        else:
            return
        fight.heroes += heroes
        fight.foes += foes

    def _note(self, line: Line) -> None:
        subject, heading = line.args.get("who"), self.game.highlights.get(line.key) or NEWS.get(line.key)
        ref = subject.who if isinstance(subject, Who) else ""
        if line.key == "npc.revealed":
            self.met.append(ref)
        elif line.key == "coins.gained":
            coins = Line(key="recap.coins", args=line.args)
            self.finds[ref].append(self._phrase(coins))
        elif line.key.startswith("item.added"):
            key = "recap.item" if line.args.get("count", 1) == 1 else "recap.items"
            self.finds[ref].append(self._phrase(Line(key=key, args=line.args)))
        elif heading:
            self.notes[heading].append(_sentence(self._phrase(line)))

    def _company(self) -> Iterator[str]:
        """Characters only: a person's name, once written into a page, would outlast their account."""
        cast = self.viewer.things(CHARACTER).filter(owner__in=self.came).order_by("pk").defer("data")
        if names := [
            self._name(each.ref) for each in cast if each.status == ACTIVE or each.ref in self.known
        ]:
            yield _("At the table: {names}.").format(names=_listed(names))

    def _told(self, scene: Fight | str) -> str:
        if isinstance(scene, str):
            return scene
        if not scene.foes:
            return _("A fight broke out.")
        foes = _listed(map(self._name, scene.foes))
        if scene.called:
            return _("We fought {foes}.").format(foes=foes)
        heroes = _listed(map(self._name, scene.heroes))
        return _("{heroes} tangled with {foes}.").format(heroes=heroes, foes=foes)

    def _under(self, heading: str) -> Iterator[str]:
        if heading == "critical" and self.criticals:
            lucky = (f"{self._name(ref)} ({_counted(rolls)})" for ref, rolls in self.criticals.items())
            yield _("The dice smiled on {names}.").format(names=_listed(lucky))
        for ref, finds in self.finds.items() if heading == "loot" else ():
            yield _("{who} came away with {what}.").format(who=self._name(ref), what=_counted(finds))
        yield from self.notes[heading]

    def markdown(self) -> str:
        self.named.update(self.met)
        met = [link_to(self.known[ref]) for ref in self.met]
        opening = [_("We met {names}.").format(names=_listed(met))] if met else []
        paragraphs = [*self._company(), _paragraph([*opening, *map(self._told, self.scenes)])]
        for heading, label in HEADINGS.items():
            if told := _paragraph(self._under(heading)):
                paragraphs.append(f"**{_(label)}:** {told}")
        return "\n\n".join(filter(None, paragraphs))


def _paragraph(sentences: Iterable[str]) -> str:
    told = list(dict.fromkeys(sentences))
    if len(told) > MOST_TOLD:
        told[MOST_TOLD:] = [_("The log has {count} more.").format(count=len(told) - MOST_TOLD)]
    return " ".join(told)
