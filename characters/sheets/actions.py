"""The views for every game's actions. With no `ref`, an action is the table's."""

from django.http import HttpRequest, HttpResponse, JsonResponse

from campaigns.core.models import Role, Thing
from campaigns.core.panels import form_panel
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write
from characters import previews
from characters.scenes import act, action_named, scene_for
from characters.sheets.figure import Figure
from characters.storage import BOTH
from rules.errors import Refusal
from rules.inventory import EditItem
from rules.performing import obstacle
from rules.translation import _
from rules.web.reading import read, submitted

MOST_BUTTONS = 40


def _actor(viewer: Viewer, ref: str) -> Thing | None:
    if ref:
        return viewer.editable(ref, *BOTH)
    viewer.require(Role.NARRATOR)
    return None


def action_link(viewer: Viewer, route: str, name: str, thing: Thing | None) -> str:
    return viewer.link(route, thing.ref, name) if thing else viewer.link(f"table_{route}", name)


@change(Role.PLAYER)
def do(request: HttpRequest, write: Write, name: str, ref: str = "") -> None:
    thing = _actor(write.viewer, ref)
    act(write, name, submitted(action_named(write.viewer, name, thing), request.POST), thing)


@page(Role.PLAYER)
def form(request: HttpRequest, viewer: Viewer, name: str, ref: str = "") -> HttpResponse:
    thing = _actor(viewer, ref)
    action, scene = action_named(viewer, name, thing), scene_for(viewer, thing)
    if reason := obstacle(action, scene):
        raise Refusal(reason)
    return form_panel(
        viewer,
        f"{_(action.label)} · {thing.name}" if thing else _(action.label),
        action_link(viewer, "do", name, thing),
        action,
        action.initial(scene, read(action, request.GET)),
        scene=scene,
        help=_(action.help),
        submit=_(action.label),
        rolls=action.rolls,
        preview=previews.has_preview(action) and action_link(viewer, "preview", name, thing),
    )


@page(Role.PLAYER)
def preview(request: HttpRequest, viewer: Viewer, name: str, ref: str = "") -> HttpResponse:
    thing = _actor(viewer, ref)
    action, scene = action_named(viewer, name, thing), scene_for(viewer, thing)
    shown = {} if obstacle(action, scene) else previews.preview(viewer, action, request.GET, scene)
    return show(viewer, "sheets/preview.html", **shown)


@page(Role.PLAYER)
def chances(request: HttpRequest, viewer: Viewer, name: str, ref: str) -> JsonResponse:
    """The chance for each of a form's buttons, given as `_button=name=value`."""
    thing = _actor(viewer, ref)
    action, scene = action_named(viewer, name, thing), scene_for(viewer, thing)

    def chance(button: str) -> str:
        pressed = request.GET.copy()
        field, _equals, value = button.partition("=")
        pressed.appendlist(field, value)
        try:
            return previews.chance_text(viewer, submitted(action, pressed), scene)
        except Refusal:
            return ""

    return JsonResponse(
        [chance(button) for button in request.GET.getlist("_button")[:MOST_BUTTONS]], safe=False
    )


@page(Role.PLAYER)
def item(request: HttpRequest, viewer: Viewer, ref: str, id: str) -> HttpResponse:
    thing = viewer.editable(ref, *BOTH)
    figure = Figure(viewer, thing)
    values = EditItem.initial(figure.scene, {"item": {"id": id}})
    return form_panel(
        viewer,
        values["item"]["name"],
        action_link(viewer, "do", "edit_item", thing),
        action_named(viewer, "edit_item", thing),
        values,
        template="sheets/item.html",
        scene=figure.scene,
        figure=figure,
        item=values["item"],
    )
