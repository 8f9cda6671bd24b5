from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write
from characters import previews
from characters.asks import answering, asking
from characters.asks.answering import Call
from characters.asks.ask import open_ask
from characters.asks.terms import CONTESTANTS, Wanted, all_wanted
from characters.scenes import scene_for
from rules.errors import Refusal
from rules.web.controls import Control, controls


def _contest_controls(viewer: Viewer, wanted: Wanted) -> list[Control]:
    """The contest's own form, with only the narrator's terms under each contestant."""
    found = controls(wanted.action, scene=scene_for(viewer))
    terms = set(wanted.terms) - {wanted.stat}
    for row in next(each for each in found if each.name == CONTESTANTS).rows:
        row.controls = [each for each in row.controls if each.name.rpartition(".")[2] in terms]
    return found


@page(Role.NARRATOR)
def form(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    game, things = viewer.campaign.game, asking.askable(viewer)
    kinds = all_wanted(game)
    if not things or not kinds:
        raise Refusal(_("There is nobody to ask yet."))
    wanted = Wanted.named(game, request.GET.get("roll", kinds[0].name))
    picked = [thing for thing in things if thing.ref == request.GET.get("who")]
    common = wanted.common_controls([scene_for(viewer, thing) for thing in picked or things])
    others = [each for each in common if each.name != wanted.stat]
    return show(
        viewer,
        "asks/form.html",
        title=_("Ask for a roll"),
        wanted=wanted,
        kinds=kinds,
        things=things,
        picked=next((thing.ref for thing in picked), ""),
        stat=next((each for each in common if each.name == wanted.stat), None),
        controls=_contest_controls(viewer, wanted) if wanted.is_contest else others,
    )


@change(Role.NARRATOR)
def ask(request: HttpRequest, write: Write, name: str) -> None:
    asking.ask_for(write, Wanted.named(write.campaign.game, name), request.POST)


@change(Role.NARRATOR)
def close(request: HttpRequest, write: Write, ref: str) -> None:
    asking.close(write, *open_ask(write.viewer, ref))


@change(Role.NARRATOR)
def excuse(request: HttpRequest, write: Write, ref: str, character: str) -> None:
    answering.excuse(write, *open_ask(write.viewer, ref), character)


@change(Role.PLAYER)
def answer(request: HttpRequest, write: Write, ref: str, character: str) -> None:
    answering.answer(write, Call.waiting(write.viewer, ref, character), request.POST)


@page(Role.PLAYER)
def options(request: HttpRequest, viewer: Viewer, ref: str, character: str) -> HttpResponse:
    call = Call.waiting(viewer, ref, character)
    what, notes = call.told
    is_contest = call.wanted.is_contest
    return show(
        viewer,
        "parts/form_panel.html",
        title=f"{what} · {call.character.name}",
        post=viewer.link("answer", ref, character),
        help=" · ".join(filter(None, (call.ask.stakes, *notes))),
        controls=call.controls,
        preview=not is_contest and viewer.link("answer_preview", ref, character),
        rolls=True,
        submit=_("Ready") if is_contest else _("Roll"),
    )


@page(Role.PLAYER)
def preview(request: HttpRequest, viewer: Viewer, ref: str, character: str) -> HttpResponse:
    try:
        call = Call.waiting(viewer, ref, character)
        action = call.wanted.action.checked(call.parameters(request.GET))
    except Refusal:
        return show(viewer, "sheets/preview.html")
    return show(viewer, "sheets/preview.html", **previews.preview_of(viewer, action, call.scene()))
