from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.core.models import Role, Thing
from campaigns.core.text import printable
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write
from campaigns.journal.differences import differences
from campaigns.journal.editor import based_on
from campaigns.journal.history import revisions, versions
from campaigns.journal.models import Revision
from campaigns.journal.operations import save_page
from campaigns.journal.pages import PAGE, wording_for
from campaigns.journal.reading import markdown_html

AT_A_TIME = 50


def _revision(viewer: Viewer, thing: Thing, ref: str) -> Revision:
    if revision := revisions(viewer, thing).filter(ref=printable(ref)).first():
        return revision
    raise Http404


@page(Role.SPECTATOR)
def history(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    thing = viewer.thing(ref, PAGE)
    listed = Paginator(versions(viewer, thing), AT_A_TIME).get_page(request.GET.get("page"))
    return show(viewer, "journal/history.html", thing=thing, versions=listed)


@page(Role.SPECTATOR)
def version(request: HttpRequest, viewer: Viewer, ref: str, revision: str) -> HttpResponse:
    """One version, compared with the one before it or with another."""
    thing = viewer.thing(ref, PAGE)
    shown = _revision(viewer, thing, revision)
    others = [each for each in versions(viewer, thing) if each.pk != shown.pk]
    earlier = next((each for each in others if each.pk < shown.pk), None)
    other = _revision(viewer, thing, request.GET["with"]) if request.GET.get("with") else earlier
    pair = [wording_for(viewer, each) for each in sorted([shown, other or shown], key=lambda each: each.pk)]
    wording, now = wording_for(viewer, shown), wording_for(viewer, thing)
    return show(
        viewer,
        "journal/version.html",
        thing=thing,
        shown=shown,
        other=other,
        others=others[:AT_A_TIME],
        differences=differences(*pair),
        html=markdown_html(viewer, wording.text, thing),
        now=now,
        restorable=viewer.may_write and viewer.may_edit(thing) and wording.digest != now.digest,
    )


@change(Role.PLAYER)
def restore(request: HttpRequest, write: Write, ref: str, revision: str) -> str:
    viewer = write.viewer
    thing = viewer.editable(ref, PAGE)
    save_page(write, thing, wording_for(viewer, _revision(viewer, thing, revision)), based_on(request.POST))
    return viewer.link("page", ref)
