from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from pydantic import Field

from campaigns.core.models import Role, Thing
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write, who
from campaigns.live.frames import show_framed
from campaigns.log.entries import shown_parts
from characters import previews
from characters.creation import drafts
from characters.creation.drafts import DRAFT
from characters.roster import add_character
from characters.scenes import scene_for
from characters.sheets.by_hand import sheet_controls
from characters.storage import CHARACTER
from rules.creation import Stage
from rules.fields import fields_of
from rules.hints import InPlay
from rules.records import announce
from rules.translation import gettext_noop
from rules.values import Name, Value
from rules.web.controls import Control, controls
from rules.web.reading import submitted


class Naming(Value):
    name: Annotated[str, Field(max_length=120)] = Field("", title=gettext_noop("Name"))


class PaperName(Value):
    character_name: Name = Field(title=gettext_noop("Name"))


@page(Role.PLAYER)
def new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    begun, made = (viewer.things(kind).filter(owner=viewer.seat.ref) for kind in (DRAFT, CHARACTER))
    # A name typed for one character must not come back as the next one's.
    return show(viewer, "creation/new.html", drafts=begun, key=f"{viewer.seat.ref}:{made.count()}")


@change(Role.PLAYER)
def whole(request: HttpRequest, write: Write) -> str:
    return write.viewer.link("sheet", drafts.make_whole(write, submitted(Naming, request.POST).name).ref)


@change(Role.PLAYER)
def guided(request: HttpRequest, write: Write) -> str:
    return write.viewer.link("draft", drafts.start(write, submitted(Naming, request.POST).name).ref)


def _lasting(found: list[Control], model: type[Value]) -> list[Control]:
    """Without the wear and bookkeeping of play, so that each figure is typed once."""
    fields, kept = {field.name: field for field in fields_of(model)}, []
    for control in found:
        field = fields[control.name.rpartition(".")[2]]
        if InPlay not in field.hints:
            for row in control.rows:
                row.controls = _lasting(row.controls, field.model or model)
            kept.append(control)
    return kept


@page(Role.PLAYER)
def paper(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene = scene_for(viewer)
    blank = sheet_controls(scene, scene.game.sheet().stored(), npc=False)
    fields = [*controls(PaperName), *_lasting(blank, scene.game.sheet)]
    return show_framed(viewer, "creation/paper.html", controls=fields)


@change(Role.PLAYER)
def save_paper(request: HttpRequest, write: Write) -> str:
    name = submitted(PaperName, request.POST).character_name
    thing = add_character(write, name, submitted(write.campaign.game.sheet, request.POST))
    write.log("character.created", announce("character.typed_in", who=who(thing)))
    return write.viewer.link("sheet", thing.ref)


def _step_context(viewer: Viewer, stage: Stage, suggest: bool) -> dict[str, Any]:
    if suggest:
        values = stage.step.suggest(stage.scene).stored()
    else:
        values = stage.answer.params if stage.answer else dict(stage.step.initial(stage.scene, {}))
    rolled = stage.done and stage.answer and stage.answer.faces
    return {
        "controls": controls(stage.step, values, stage.scene),
        "parts": shown_parts(viewer, stage.done.record) if rolled and stage.done else [],
        "has_preview": previews.has_preview(stage.step),
        "suggested": suggest,
    }


@page(Role.PLAYER)
def draft(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponseBase:
    thing = viewer.editable(ref, DRAFT, CHARACTER)
    if thing.kind == CHARACTER:  # the Back button, after finishing
        return HttpResponseRedirect(viewer.link("sheet", ref))
    stages = drafts.stages_of(viewer, thing)
    stage = next((each for each in stages if each.name == request.GET.get("step")), stages[-1])
    last, steps = stages[-1], viewer.campaign.game.steps
    ahead = [
        step.label
        for step in list(steps.values())[list(steps).index(last.name) + 1 :]
        if step.needed(last.scene)
    ]
    following = stages[stages.index(stage) + 1 :]
    context = _step_context(viewer, stage, "suggest" in request.GET)
    return show(
        viewer,
        "creation/step.html",
        thing=thing,
        stages=stages,
        stage=stage,
        ahead=ahead,
        following=following,
        **context,
    )


def _open_stage(viewer: Viewer, ref: str, name: str) -> tuple[Thing, Stage]:
    thing = viewer.editable(ref, DRAFT)
    return thing, drafts.stage_named(drafts.stages_of(viewer, thing), name)


@page(Role.PLAYER)
def preview(request: HttpRequest, viewer: Viewer, ref: str, name: str) -> HttpResponse:
    _thing, stage = _open_stage(viewer, ref, name)
    return show(
        viewer, "sheets/preview.html", **previews.preview(viewer, stage.step, request.GET, stage.scene)
    )


@change(Role.PLAYER)
def answer(request: HttpRequest, write: Write, ref: str, name: str) -> str:
    viewer = write.viewer
    thing, stage = _open_stage(viewer, ref, name)
    answered = drafts.answer(write, thing, stage, submitted(stage.step, request.POST))
    names = [each.name for each in drafts.stages_of(viewer, thing)]
    if answered.answer and answered.answer.faces:  # stay, to show the dice
        return f"{viewer.link('draft', ref)}?step={name}"
    if name != names[-1]:
        return f"{viewer.link('draft', ref)}?step={names[names.index(name) + 1]}"
    drafts.finish(write, thing)
    return viewer.link("sheet", ref)


@change(Role.PLAYER)
def finish(request: HttpRequest, write: Write, ref: str) -> str:
    drafts.finish(write, write.viewer.editable(ref, DRAFT))
    return write.viewer.link("sheet", ref)


@change(Role.PLAYER)
def drop(request: HttpRequest, write: Write, ref: str) -> str:
    drafts.drop(write, write.viewer.editable(ref, DRAFT))
    return write.viewer.link("new_character")
