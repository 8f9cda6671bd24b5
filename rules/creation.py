"""Making a character. The sheet is rebuilt from the answers so far, so a reload never rerolls."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from rules.actions import Action, Done, Scene
from rules.dice import TypedDice
from rules.errors import Refusal
from rules.performing import perform
from rules.records import Line, Throw
from rules.translation import _
from rules.values import Value


class Step(Action):
    """An action on the unfinished sheet. `label` and `help` head its page; `preview` is its budget."""

    @classmethod
    @abstractmethod
    def suggest(cls, scene: Scene[Any]) -> Self:
        """A legal answer, picked with `scene.dice.chance`."""

    @classmethod
    def needed(cls, scene: Scene[Any]) -> bool:
        return True

    @classmethod
    def may_reroll(cls, sheet: Any) -> bool:
        """Whether dice that gave this sheet may be rolled again."""
        return False


class Answer(Value):
    params: dict[str, Any]
    faces: tuple[int, ...] = ()


@dataclass(frozen=True)
class Stage:
    """One step as it stands: the scene before it, and what came of its answer if it has one."""

    name: str
    step: type[Step]
    scene: Scene[Any]
    answer: Answer | None = None
    done: Done | None = None

    @property
    def label(self) -> str:
        return _(self.step.label)

    @property
    def help(self) -> str:
        return _(self.step.help)

    @property
    def rolls(self) -> bool:
        return self.step.rolls

    @property
    def sheet(self) -> Any:
        me = self.scene.me
        return self.done.sheets.get(me.ref, me.sheet) if self.done else me.sheet

    @property
    def settled(self) -> bool:
        """Dice were rolled for it, and they stand."""
        return bool(self.done and self.answer and self.answer.faces) and not self.step.may_reroll(self.sheet)


def _with_sheet(scene: Scene[Any], sheet: Any) -> Scene[Any]:
    return scene.acting(replace(scene.me, sheet=sheet))


def stages(scene: Scene[Any], answers: Mapping[str, Answer]) -> list[Stage]:
    """The needed steps in order, up to and including the first with no valid answer."""
    reached = []
    for name, step in scene.game.steps.items():
        if not step.needed(scene):
            continue
        stage = Stage(name, step, scene, answers.get(name))
        if stage.answer:
            try:
                replay = replace(scene, dice=TypedDice(stage.answer.faces))
                stage = replace(stage, done=perform(step.checked(stage.answer.params), replay))
            except Refusal:
                pass  # an earlier answer changed under it, so it is asked again
        reached.append(stage)
        if not stage.done:
            break
        scene = _with_sheet(scene, stage.sheet)
    return reached


def answer(stage: Stage, step: Step, scene: Scene[Any]) -> Stage:
    """Answer a step with the dice of `scene`."""
    if stage.settled:
        raise Refusal(_("The dice for this step are rolled, and they stand."))
    first = len(scene.dice.rolled)
    outcome = perform(step, replace(stage.scene, dice=scene.dice))
    faces = tuple(die.face for die in scene.dice.rolled[first:])
    return replace(stage, answer=Answer(params=step.stored(), faces=faces), done=outcome)


def finish(scene: Scene[Any], answers: Mapping[str, Answer] | None = None) -> tuple[Any, list[Throw | Line]]:
    """Suggest an answer to each step still open. Gives the sheet, and the record of any dice rolled."""
    given = dict(answers or {})
    entries: list[Throw | Line] = []
    while not (stage := stages(scene, given)[-1]).done:
        while not stage.done or stage.step.may_reroll(stage.sheet):
            stage = answer(stage, stage.step.suggest(stage.scene), scene)
            assert stage.answer
            assert stage.done
            given[stage.name] = stage.answer
            if not stage.answer.faces:
                break
            entries += stage.done.record.entries
    return stage.sheet, entries
