"""A player answers for their own character, and a narrator for anyone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.core.audience import EVERYONE, NARRATORS, audience_of
from campaigns.core.models import Thing
from campaigns.core.viewer import Viewer
from campaigns.core.write import Write
from characters import previews
from characters.asks import contests
from characters.asks.ask import Ask, Part, open_ask, save
from characters.asks.terms import Wanted
from characters.scenes import record_done, scene_for
from characters.storage import BOTH, in_play
from rules.actions import Scene
from rules.dice import Dice
from rules.errors import Refusal
from rules.performing import obstacle, perform
from rules.records import Who, announce
from rules.values import Value, without
from rules.web.controls import Control, controls
from rules.web.reading import read


@dataclass(frozen=True)
class Call:
    """One character's part of an ask, as it is put to a viewer who may answer it."""

    viewer: Viewer
    thing: Thing
    ask: Ask
    character: Thing

    @classmethod
    def waiting(cls, viewer: Viewer, ref: str, character: str) -> Call:
        call = cls(viewer, *open_ask(viewer, ref), viewer.editable(character, *BOTH))
        if not call.part.waiting:
            raise Refusal(_("{name} has already answered.").format(name=call.character.name))
        return call

    @cached_property
    def wanted(self) -> Wanted:
        return Wanted(self.viewer.campaign.game, self.ask.action)

    @property
    def part(self) -> Part:
        return self.ask.part(self.character.ref)

    @cached_property
    def seen(self) -> Scene[Any]:
        return scene_for(self.viewer, self.character)

    def scene(self, dice: Dice | None = None, cast: Callable[[], list[Thing]] | None = None) -> Scene[Any]:
        """The narrator may have set the roll against someone whom the player does not know of."""
        scene = scene_for(self.viewer, self.character, dice, cast)
        named = set(previews.texts_in(self.part.terms))
        everyone = scene.load_cast
        return replace(
            scene,
            load_cast=lambda: [replace(each, known=each.known or each.ref in named) for each in everyone()],
        )

    @cached_property
    def open_fields(self) -> set[str]:
        own = self.wanted.left_to_player(self.part.terms)
        return own | set(self.wanted.terms) if self.viewer.narrates else own

    @cached_property
    def controls(self) -> list[Control]:
        found = controls(self.wanted.model, self.part.terms, self.seen)
        return [control for control in found if control.name in self.open_fields]

    @property
    def needs_choice(self) -> bool:
        return self.wanted.stat in self.wanted.left_to_player(self.part.terms)

    @cached_property
    def told(self) -> tuple[str, list[str]]:
        return self.wanted.told(self.part.terms, self.seen)

    @property
    def barred(self) -> bool:
        return not self.wanted.is_contest and bool(obstacle(self.wanted.action, self.seen))

    def parameters(self, form: QueryDict) -> dict[str, Any]:
        """Whatever a player sends for the narrator's terms is ignored."""
        given = {
            name: value for name, value in read(self.wanted.model, form).items() if name in self.open_fields
        }
        return {**self.part.terms, **given, **({"who": self.character.ref} if self.wanted.is_contest else {})}

    def answer(self, form: QueryDict) -> Value:
        return self.wanted.model.checked(self.parameters(form))

    @property
    def chance(self) -> str:
        """With nothing brought to it."""
        if self.wanted.is_contest or self.needs_choice:
            return ""
        try:
            return previews.chance_text(
                self.viewer, self.wanted.action.checked(self.part.terms), self.scene()
            )
        except Refusal:
            return ""


def answer(write: Write, call: Call, form: QueryDict) -> None:
    ask, part, row = call.ask, call.part, call.answer(form).stored()
    if call.wanted.is_contest:
        part = contests.enter(write, call.wanted, part, call.scene(), row)
        contests.settle(write, call.thing, ask.with_part(part))
        return
    things = {call.character.ref: write.know(call.character)}
    scene = call.scene(
        write.dice,
        lambda: [things.setdefault(each.ref, write.know(each)) for each in in_play(write.campaign)],
    )
    done = perform(call.wanted.action.checked(row), scene)
    # Saved before the roll is logged, so that undoing the roll asks for it again.
    save(write, call.thing, ask.with_part(part.but(answer=row, event=write.campaign.last_event + 1)))
    private = call.thing.audience != EVERYONE or write.secret
    audience = audience_of(NARRATORS, call.character.owner) if private else EVERYONE
    record_done(write, f"action.{ask.action}", done, scene, things, audience)


def excuse(write: Write, thing: Thing, ask: Ask, ref: str) -> None:
    if ask.part(ref).event:
        raise Refusal(_("That roll has been made. Undo it in the log instead."))
    is_contest = ask.action == write.campaign.game.contest
    rest = ask.but(parts=without(ask.parts, ref))
    if len(rest.parts) < (2 if is_contest else 1):
        raise Refusal(_("That would leave too few to roll. Call it off instead."))
    save(write, thing, rest)
    write.log("ask.excused", announce("ask.excused", who=Who(who=ref)), audience=thing.audience)
    if is_contest:
        contests.settle(write, thing, rest)
