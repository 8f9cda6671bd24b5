"""A character as one viewer sees it: what sheet and card templates are given."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.safestring import SafeString, mark_safe

from campaigns.core.cache import keep, recall
from campaigns.core.models import Seat, Thing
from campaigns.core.viewer import Viewer
from campaigns.tables.storage import TABLE, shelf_of
from characters.previews import may_read
from characters.scenes import scene_for
from characters.storage import ACTIVE, BOTH, CHARACTER, shown_in_play
from rules.actions import Prompt, Scene
from rules.tables.calls import Shelf
from rules.web.controls import controls


class Answer(NamedTuple):
    label: str
    params: dict[str, Any]


class Waiting(NamedTuple):
    """A prompt. Without `answers`, its action needs a form."""

    text: str
    action: str
    given: dict[str, Any]
    answers: list[Answer]
    others: tuple[str, ...]


@dataclass
class Figure:
    viewer: Viewer
    thing: Thing
    used_others: bool = False  # other sheets, or the random tables

    def _cast(self) -> list[Thing]:
        self.used_others = True
        return shown_in_play(self.viewer.campaign)

    def _tables(self) -> Shelf:
        self.used_others = True
        return shelf_of(self.viewer.campaign)

    @cached_property
    def scene(self) -> Scene[Any]:
        return replace(scene_for(self.viewer, self.thing, cast=self._cast), load_tables=self._tables)

    @cached_property
    def mine(self) -> bool:
        return self.viewer.may_edit(self.thing)

    @cached_property
    def open(self) -> bool:
        return self.viewer.sees_inside(self.thing)

    @property
    def own(self) -> bool:
        return self.thing.owner == self.viewer.seat.ref

    @property
    def acts(self) -> bool:
        """Its buttons are shown. Viewing as a player shows theirs, though none will work."""
        return self.mine and not self.viewer.campaign.archived

    @property
    def active(self) -> bool:
        return self.thing.status == ACTIVE

    @property
    def player(self) -> Seat | None:
        return self.viewer.seats.get(self.thing.owner)

    @property
    def shows_notes(self) -> bool:
        return self.viewer.narrates or (self.own and self.thing.kind == CHARACTER)

    @property
    def summary(self) -> str:
        return self.scene.game.summary(self.scene.me.sheet) if self.open else ""

    @property
    def role(self) -> str:
        """What an NPC is, such as "Court poisoner", which only narrators may know."""
        return str(self.thing.data["persona"].get("role", "")) if self.viewer.narrates else ""

    @property
    def is_out(self) -> bool:
        return self.open and self.scene.game.is_out(self.scene.me)

    @property
    def effects(self) -> list[str]:
        return [self.viewer.phrase(line) for line in self.scene.game.effects(self.scene)] if self.open else []

    @cached_property
    def prompts(self) -> list[Waiting]:
        if not self.acts or not self.active:
            return []
        found = [
            prompt for prompt in self.scene.game.prompts(self.scene) if may_read(self.viewer, prompt.line)
        ]
        return [
            Waiting(
                self.viewer.phrase(prompt.line),
                prompt.action,
                dict(prompt.given),
                list(self._answers(prompt)),
                prompt.others,
            )
            for prompt in found
        ]

    def _answers(self, prompt: Prompt) -> Iterator[Answer]:
        """One button for each way to answer, when there is no more than one short choice to make."""
        action = self.scene.game.all_actions[prompt.action]
        asked = [each for each in controls(action, scene=self.scene) if each.name not in prompt.given]
        if not asked:
            yield Answer("", dict(prompt.given))
        elif len(asked) == 1 and asked[0].kind == "chips":
            for option in asked[0].options:
                yield Answer(option.label, {**prompt.given, asked[0].name: option.value})

    def html(self, template: str) -> SafeString:
        """Rendered once for all who see it alike, until something that it drew on changes."""
        viewer, thing, campaign = self.viewer, self.thing, self.viewer.campaign
        lens = (viewer.rights, self.mine, self.own, self.open)
        key = ("figure", template, thing.ref, thing.version, lens, campaign.stamp(cast=False))
        alone, among_names, among_sheets = keys = (
            key,
            (key, campaign.stamp()),
            (key, BOTH, campaign.stamp(*BOTH, TABLE)),
        )
        html: str | None = next((html for html in map(recall, keys) if html is not None), None)
        if html is None:
            fresh = replace(
                self, viewer=replace(viewer), used_others=False
            )  # which notes what it is asked for
            html = fresh._render(template)
            # What a player may read of their own sheet depends on which NPCs are open to them.
            apart = viewer.narrates and fresh.viewer.named <= {thing.ref}
            keep(among_sheets if fresh.used_others else alone if apart else among_names, html)
        return mark_safe(html)

    def _render(self, template: str) -> str:
        """A closed sheet never reaches the template."""
        inside = {"me": self.scene.me, "sheet": self.scene.me.sheet, "scene": self.scene} if self.open else {}
        return self.viewer.html(template, figure=self, thing=self.thing, **inside)

    @property
    def card(self) -> SafeString:
        return self.html("screen/card.html")
