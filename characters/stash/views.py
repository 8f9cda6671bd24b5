from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.core.models import Role, Thing
from campaigns.core.panels import form_panel
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write
from characters.scenes import scene_for
from characters.stash.stash import STASH, Stash, contents_for
from characters.storage import ACTIVE, BOTH, shown_in_play
from rules.actions import Scene, named
from rules.errors import Refusal
from rules.hints import Choices, Each
from rules.inventory import HowMany
from rules.sheets import Coins
from rules.translation import gettext_noop
from rules.values import Value, find
from rules.web.reading import submitted

Mine = Annotated[str, Choices(lambda scene: named(scene.cast))]


class Stowing(Value):
    count: HowMany = None


class Taking(Value):
    character: Mine = Field(title=gettext_noop("Who takes it"))
    count: HowMany = None


class Paying(Value):
    character: Mine = Field(
        "",
        title=gettext_noop("Whose purse"),
        description=gettext_noop("None, for what the party finds or spends."),
    )
    put_in: Coins = Field(0, title=gettext_noop("Put in"))
    take_out: Coins = Field(0, title=gettext_noop("Take out"))


class Sharer(Value):
    who: str


class Splitting(Value):
    party: Annotated[tuple[Sharer, ...], Each(lambda scene: scene.cast, ticked=True)] = Field(
        title=gettext_noop("Between"), min_length=1, max_length=100
    )


def _own_scene(viewer: Viewer) -> Scene[Any]:
    return scene_for(viewer, cast=lambda: list(filter(viewer.may_edit, shown_in_play(viewer.campaign))))


def _playing(thing: Thing) -> Thing:
    if thing.status != ACTIVE:
        raise Refusal(_("{name} is not in play.").format(name=thing.name))
    return thing


@page(Role.SPECTATOR, cache=True)
def stash(request: HttpRequest, viewer: Viewer, ref: str = "") -> HttpResponse:
    if ref:
        viewer.thing(ref, STASH)
    return show(viewer, "stash/page.html")


@page(Role.PLAYER)
def new_item(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return form_panel(
        viewer, _("Add to the stash"), viewer.link("stash_add"), viewer.campaign.game.item, submit=_("Add")
    )


@change(Role.PLAYER)
def add(request: HttpRequest, write: Write) -> None:
    Stash(write).add(submitted(write.campaign.game.item, request.POST))


@page(Role.PLAYER)
def item(request: HttpRequest, viewer: Viewer, id: str) -> HttpResponse:
    found = find(contents_for(viewer).items, id)
    post, scene = viewer.link("stash_take", id), _own_scene(viewer)
    return form_panel(
        viewer, found.name, post, Taking, template="stash/item.html", scene=scene, id=id, submit=_("Take")
    )


@change(Role.PLAYER)
def take(request: HttpRequest, write: Write, id: str) -> None:
    asked = submitted(Taking, request.POST)
    Stash(write).take(_playing(write.viewer.editable(asked.character, *BOTH)), id, asked.count)


@change(Role.PLAYER)
def discard(request: HttpRequest, write: Write, id: str) -> None:
    Stash(write).discard(id)


@page(Role.PLAYER)
def how_many(request: HttpRequest, viewer: Viewer, ref: str, id: str) -> HttpResponse:
    found = find(scene_for(viewer, viewer.editable(ref, *BOTH)).me.sheet.items, id)
    return form_panel(
        viewer, found.name, viewer.link("stash_stow", ref, id), Stowing, submit=_("Put in the stash")
    )


@change(Role.PLAYER)
def stow(request: HttpRequest, write: Write, ref: str, id: str) -> None:
    Stash(write).stow(write.viewer.editable(ref, *BOTH), id, submitted(Stowing, request.POST).count)


@page(Role.PLAYER)
def coins(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene = _own_scene(viewer)
    values = {} if viewer.narrates or not scene.cast else {"character": scene.cast[0].ref}
    return form_panel(
        viewer,
        _("The party’s purse"),
        viewer.link("stash_pay"),
        Paying,
        values,
        scene=scene,
        submit=_("Move"),
    )


@change(Role.PLAYER)
def pay(request: HttpRequest, write: Write) -> None:
    asked = submitted(Paying, request.POST)
    if asked.put_in == asked.take_out:
        raise Refusal(_("Say how much to put in or take out."), "put_in")
    payer = write.viewer.editable(asked.character, *BOTH) if asked.character else None
    Stash(write).pay(payer, asked.put_in - asked.take_out)


@page(Role.PLAYER)
def shares(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    post, help = viewer.link("stash_split"), _("What cannot be shared evenly stays in the stash.")
    return form_panel(
        viewer, _("Split evenly"), post, Splitting, scene=scene_for(viewer), help=help, submit=_("Split")
    )


@change(Role.PLAYER)
def split(request: HttpRequest, write: Write) -> None:
    refs = dict.fromkeys(row.who for row in submitted(Splitting, request.POST).party)
    Stash(write).split([_playing(write.viewer.thing(ref, *BOTH)) for ref in refs])
