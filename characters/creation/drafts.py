"""A character in the making is a thing of its own, so that it survives a reload or a change of phone."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns.core.audience import EVERYONE
from campaigns.core.kinds import ThingKind, register_thing, register_words
from campaigns.core.models import Thing
from campaigns.core.viewer import Viewer
from campaigns.core.write import Write, who
from characters.roster import add_character
from characters.scenes import scene_for
from characters.storage import ACTIVE, CHARACTER, Details, shown_in_play
from rules import creation
from rules.actions import Scene
from rules.creation import Answer, Stage, Step
from rules.dice import Dice
from rules.errors import Refusal
from rules.records import Record, announce
from rules.sheets import Character
from rules.translation import gettext_noop
from rules.values import Value

DRAFT = "draft"


class Draft(Value):
    answers: dict[str, Answer] = {}


register_thing(
    ThingKind(
        name=DRAFT,
        label=gettext_noop("Unfinished character"),
        icon="pencil",
        most=500,
        check=lambda campaign, thing: Draft.checked(thing.data),
        seen=lambda viewer, thing: thing.data if viewer.may_edit(thing) else None,
    )
)
register_words({"draft.dropped": gettext_noop("{who} is set aside unfinished")})


def _blank_scene(viewer: Viewer, draft: Thing, dice: Dice | None = None) -> Scene[Any]:
    blank = Character(draft.ref, draft.name, viewer.campaign.game.sheet())
    return scene_for(viewer, dice=dice).acting(blank)


def stages_of(viewer: Viewer, draft: Thing) -> list[Stage]:
    return creation.stages(_blank_scene(viewer, draft), Draft.checked(draft.data).answers)


def name_for(write: Write, typed: str) -> str:
    """What was typed, or a name that nobody in play has."""
    taken = {
        thing.name.split()[0] for thing in shown_in_play(write.campaign) if write.viewer.sees(thing.audience)
    }
    ideas = [write.campaign.game.pick_name(write.dice) for _idea in range(8)]
    return typed or next((idea for idea in ideas if idea.split()[0] not in taken), ideas[0])


def start(write: Write, name: str) -> Thing:
    return write.create(
        DRAFT,
        name_for(write, name),
        audience=EVERYONE,
        undoable=False,
        owner=write.viewer.seat.ref,
        data=Draft().stored(),
    )


def answer(write: Write, draft: Thing, stage: Stage, step: Step) -> Stage:
    answered = creation.answer(stage, step, _blank_scene(write.viewer, draft, write.dice))
    assert answered.answer
    assert answered.done
    rolled = bool(answered.answer.faces)
    answers = {**Draft.checked(draft.data).answers, stage.name: answered.answer}
    write.update(draft, undoable=rolled, data=Draft(answers=answers).stored())
    if rolled:
        write.log("creation.rolled", answered.done.record)
    return answered


def finish(write: Write, draft: Thing) -> None:
    """Any steps still open are filled in, and the draft becomes the character."""
    scene = _blank_scene(write.viewer, draft, write.dice)
    sheet, rolls = creation.finish(scene, Draft.checked(draft.data).answers)
    write.update(draft, kind=CHARACTER, status=ACTIVE, data=Details(sheet=sheet.stored()).stored())
    write.log("character.created", Record(title=announce("created", who=who(draft)), entries=tuple(rolls)))


def make_whole(write: Write, name: str) -> Thing:
    thing = add_character(write, name_for(write, name), write.campaign.game.sheet())
    sheet, rolls = creation.finish(_blank_scene(write.viewer, thing, write.dice))
    write.update(thing, undoable=False, data={**thing.data, "sheet": sheet.stored()})
    write.log("character.created", Record(title=announce("created", who=who(thing)), entries=tuple(rolls)))
    return thing


def drop(write: Write, draft: Thing) -> None:
    """Starting again means fresh dice, so the table is told."""
    write.update(draft, binned=True)
    if any(answer.faces for answer in Draft.checked(draft.data).answers.values()):
        write.log("draft.dropped", announce("draft.dropped", who=who(draft)))


def stage_named(stages: list[Stage], name: str) -> Stage:
    for stage in stages:
        if stage.name == name:
            return stage
    raise Refusal(_("That step is not open yet. Reload the page to see where you are."))
