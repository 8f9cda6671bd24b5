from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.core.audience import EVERYONE, NARRATORS, audience_of
from campaigns.core.models import Role, Thing
from campaigns.core.panels import form_panel
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, reply, show
from campaigns.core.write import Write, who
from campaigns.hosting.uploads import accepts_upload
from campaigns.pictures import files
from campaigns.pictures.decoding import MOST_MEGABYTES
from campaigns.pictures.picture import PICTURE, PORTRAIT, bytes_used, uploading
from campaigns.pictures.showing import PAGE_SIZE, gallery_of, may_see
from rules.records import announce
from rules.translation import gettext_noop
from rules.values import Name, Value, Words
from rules.web.reading import submitted


class Upload(Value):
    name: Words = Field("", title=gettext_noop("Name"), max_length=120)
    shared: bool = False


class Renaming(Value):
    name: Name = Field(title=gettext_noop("Name"))


def _unshared(viewer: Viewer, owner: str) -> str:
    seat = viewer.seats.get(owner)
    return audience_of(NARRATORS, owner if seat and seat.role != Role.NARRATOR else "")


def editable(viewer: Viewer, ref: str) -> Thing:
    thing = viewer.editable(ref, PICTURE)
    if thing.status == PORTRAIT:
        raise Http404
    return thing


@page(Role.SPECTATOR)
def gallery(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    usage = (
        {"used": bytes_used(viewer.campaign), "quota": settings.PICTURE_QUOTA_MB} if viewer.narrates else {}
    )
    return show(viewer, "pictures/page.html", before=request.GET.get("before", "")[:10], **usage)


@page(Role.SPECTATOR, cache=True)
def picture_page(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    return show(viewer, "pictures/picture_page.html", thing=viewer.thing(ref, PICTURE))


@page(Role.SPECTATOR)
def file(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponseBase:
    picture = viewer.campaign.things.filter(kind=PICTURE, ref=ref, binned=False).defer("data").first()
    if not picture or not may_see(viewer, picture):
        raise Http404
    return files.serve(request, viewer.campaign, ref)


@page(Role.PLAYER)
def new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return show(
        viewer,
        "pictures/upload.html",
        title=_("Add a picture"),
        post=viewer.link("add_picture"),
        submit=_("Add"),
    )


@accepts_upload(MOST_MEGABYTES)
@page(Role.PLAYER, methods=("POST",))
def add(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    asked = submitted(Upload, request.POST)
    audience = EVERYONE if asked.shared else _unshared(viewer, viewer.seat.ref)
    with uploading(request, viewer, name=asked.name, audience=audience) as (write, thing):
        write.log("picture.added", announce("picture.added", who=who(thing)), audience=audience)
        write.landing = viewer.link("picture_page", thing.ref)
    return reply(request, write.viewer, write.landing)


def _chooser(viewer: Viewer) -> HttpResponse:
    return show(
        viewer, "pictures/choose.html", pictures=gallery_of(viewer).order_by("-pk").defer("data")[:PAGE_SIZE]
    )


@page(Role.PLAYER)
def choose(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """For the journal's editor."""
    return _chooser(viewer)


@accepts_upload(MOST_MEGABYTES)
@page(Role.PLAYER, methods=("POST",))
def add_for_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The page may be private, so it is in its uploader's gallery only. Others see it through the page."""
    with uploading(request, viewer, audience=viewer.private_key, undoable=False) as (write, _thing):
        pass
    return _chooser(write.viewer)


@page(Role.PLAYER)
def edit(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    thing, post = editable(viewer, ref), viewer.link("rename_picture", ref)
    return form_panel(
        viewer, thing.name, post, Renaming, {"name": thing.name}, template="pictures/edit.html", thing=thing
    )


@change(Role.PLAYER)
def rename(request: HttpRequest, write: Write, ref: str) -> None:
    thing = editable(write.viewer, ref)
    write.update(thing, name=submitted(Renaming, request.POST).name)
    write.log("picture.renamed", announce("picture.renamed", who=who(thing)), audience=thing.audience)


@change(Role.PLAYER)
def share(request: HttpRequest, write: Write, ref: str) -> None:
    thing, shared = editable(write.viewer, ref), bool(request.POST.get("shared"))
    write.update(thing, audience=EVERYONE if shared else _unshared(write.viewer, thing.owner))
    write.log(
        "picture.shared",
        announce("picture.shared" if shared else "picture.hidden", who=who(thing)),
        audience=thing.audience,
    )


@change(Role.NARRATOR)
def show_to_table(request: HttpRequest, write: Write, ref: str) -> None:
    thing = editable(write.viewer, ref)
    write.update(thing, audience=EVERYONE)
    shown = {"ref": ref, "at": write.campaign.last_event + 1}  # so that showing it again opens it again
    write.update_campaign(data={**write.campaign.data, "shown": shown}, undoable=False, topic=PICTURE)
    write.log("picture.shown", announce("picture.shown", who=who(thing)))


@change(Role.NARRATOR)
def put_away(request: HttpRequest, write: Write) -> None:
    write.update_campaign(data={**write.campaign.data, "shown": None}, undoable=False, topic=PICTURE)


@change(Role.PLAYER)
def bin_it(request: HttpRequest, write: Write, ref: str) -> str:
    thing = editable(write.viewer, ref)
    write.update(thing, binned=True)
    write.log("picture.binned", announce("picture.binned", who=who(thing)), audience=thing.audience)
    return write.viewer.link("gallery")
