"""The editor's views."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict

from campaigns.core.kinds import THING_KINDS
from campaigns.core.models import LONGEST_NAME, Role, Thing
from campaigns.core.text import printable
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, reply, show, writing_for
from campaigns.core.write import Write
from campaigns.journal.differences import differences
from campaigns.journal.limits import check_text
from campaigns.journal.operations import Conflict, create_page, save_page
from campaigns.journal.pages import LONGEST_TEXT, PAGE, STATUSES, TYPES, Wording, wording_for
from campaigns.journal.reading import markdown_html
from campaigns.journal.searching import completions
from campaigns.journal.sharing import Readers, audience_chosen, default_audience


def _wording(form: QueryDict) -> Wording:
    # Aliases go one to a line, since a name may hold a comma.
    return Wording.checked(
        {
            "title": form.get("title", ""),
            "text": printable(form.get("text", "")),
            "tags": [tag for tag in form.get("tags", "").split(",") if tag.strip()],
            "aliases": [alias for alias in form.get("aliases", "").splitlines() if alias.strip()],
            **{name: form[name] for name in ("type", "status") if name in form},
        }
    )


def _editor(viewer: Viewer, wording: Wording, thing: Thing | None) -> HttpResponse:
    return show(
        viewer,
        "journal/editor.html",
        thing=thing,
        wording=wording,
        types=[(type, names[0]) for type, names in TYPES.items()],
        statuses=STATUSES.items(),
        readers=Readers(viewer, thing.audience if thing else default_audience(viewer)),
        overtaken=f"{thing.ref}.{wording.digest}" if thing else "",
    )


@page(Role.PLAYER)
def new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    given = request.GET
    start = {
        "title": given.get("title", "")[:LONGEST_NAME],
        "text": given.get("text", "")[:LONGEST_TEXT],
        "type": given["type"] if given.get("type") in TYPES else "lore",
    }
    return _editor(viewer, Wording.checked(start), None)


@change(Role.PLAYER)
def create(request: HttpRequest, write: Write) -> str:
    thing = create_page(write, _wording(request.POST), audience_chosen(write.viewer, request.POST))
    return write.viewer.link("page", thing.ref)


@page(Role.PLAYER)
def edit(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    thing = viewer.editable(ref, PAGE)
    return _editor(viewer, wording_for(viewer, thing), thing)


def based_on(form: QueryDict) -> str:
    """After a clash, the save is based on the other person's wording, which has now been seen."""
    return printable(form.get("seen") or form.get("based_on", ""))


@page(Role.PLAYER, methods=("POST",))
def save(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponseBase:
    viewer.editable(ref, PAGE)
    mine = _wording(request.POST)
    try:
        with writing_for(request, viewer) as write:
            save_page(write, write.viewer.editable(ref, PAGE), mine, based_on(request.POST))
            write.landing = viewer.link("page", ref)
    except Conflict:
        theirs = wording_for(viewer, viewer.thing(ref, PAGE))
        return show(viewer, "journal/conflict.html", theirs=theirs, differences=differences(theirs, mine))
    return reply(request, write.viewer, write.landing)


@page(Role.PLAYER, methods=("POST",))
def preview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    thing = viewer.thing(printable(request.POST["page"]), PAGE) if request.POST.get("page") else None
    text = Wording.checked({"title": "", "text": printable(request.POST.get("text", ""))}).text
    check_text(text, secrets=viewer.narrates)
    return HttpResponse(markdown_html(viewer, text, thing))


@page(Role.PLAYER)
def complete(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    found = completions(viewer, request.GET.get("q", ""))
    options = [(thing.name, THING_KINDS[thing.kind], link) for thing, link in found]
    return show(viewer, "journal/completions.html", options=options)
