"""Reading the journal, and what can be done to a page short of editing it."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.core.models import Role
from campaigns.core.text import digest_of, printable
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write
from campaigns.journal import operations, shelves
from campaigns.journal.pages import LONGEST_TAG, PAGE, TYPES, page_of
from campaigns.journal.reading import markdown_html
from campaigns.journal.sharing import Readers, audience_chosen


@page(Role.SPECTATOR, cache=True)
def journal(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    tag = printable(request.GET.get("tag", ""))[:LONGEST_TAG]
    type = request.GET.get("type", "")
    type = type if type in TYPES else ""
    after = request.GET.get("after", "")[:200]
    shelf = shelves.TAG + tag if tag else shelves.TYPE + type if type else shelves.ALL
    return show(viewer, "journal/index.html", shelf=f"{after if after.isalnum() else ''} {shelf}", type=type)


@page(Role.SPECTATOR, cache=True)
def read(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    return show(viewer, "journal/page.html", thing=viewer.thing(ref, PAGE))


@page(Role.PLAYER)
def readers(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    thing = viewer.thing(ref, PAGE)
    operations.require_manager(viewer, thing)
    chosen = Readers(viewer, thing.audience, own=thing.owner == viewer.seat.ref)
    return show(viewer, "journal/share.html", thing=thing, readers=chosen)


@change(Role.PLAYER)
def share(request: HttpRequest, write: Write, ref: str) -> None:
    thing = write.viewer.thing(ref, PAGE)
    audience = audience_chosen(write.viewer, request.POST) if "readers" in request.POST else thing.audience
    operations.share_page(write, thing, audience, locked=bool(request.POST.get("locked")))


@change(Role.PLAYER)
def status(request: HttpRequest, write: Write, ref: str) -> None:
    operations.set_status(write, write.viewer.editable(ref, PAGE), request.POST.get("status", ""))


@change(Role.PLAYER)
def bin(request: HttpRequest, write: Write, ref: str) -> str:
    operations.bin_page(write, write.viewer.thing(ref, PAGE))
    return write.viewer.link("journal")


@page(Role.NARRATOR)
def passage(request: HttpRequest, viewer: Viewer, ref: str, id: str) -> HttpResponse:
    thing = viewer.thing(ref, PAGE)
    for each in page_of(thing).passages:
        if each.id == id:
            return show(
                viewer,
                "journal/reveal.html",
                thing=thing,
                id=id,
                digest=digest_of(each.text),
                html=markdown_html(viewer, each.text.strip(), thing),
                readers=Readers(viewer, thing.audience).label,
            )
    raise Http404


@change(Role.NARRATOR)
def reveal(request: HttpRequest, write: Write, ref: str, id: str) -> None:
    operations.reveal_passage(write, write.viewer.thing(ref, PAGE), id, request.POST.get("digest", ""))
