"""The pages for a campaign's tables."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from django_htmx.http import retarget

from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, reply, show, writing_for
from campaigns.core.write import Write
from campaigns.hosting.uploads import accepts_upload
from campaigns.tables import operations
from campaigns.tables.forms import MEGABYTES, Paste, digest, edit_form, edited_by
from campaigns.tables.results import USES, result_at
from campaigns.tables.storage import BUILT_IN, TABLE, find, kept_in, shelf_of, table_of
from rules.tables.chances import renumbered
from rules.tables.reading.drafts import unused


@page(Role.SPECTATOR, cache=True)
def tables(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return show(viewer, "tables/tables_page.html")


@page(Role.SPECTATOR, cache=True)
def table(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    return show(viewer, "tables/table_page.html", kept=find(viewer, ref))


@change(Role.PLAYER)
def roll(request: HttpRequest, write: Write, ref: str) -> None:
    operations.roll(write, find(write.viewer, ref))


@page(Role.NARRATOR)
def new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    post = viewer.link("paste_tables")
    return show(viewer, "tables/paste.html", base="campaign.html", post=post, megabytes=MEGABYTES)


@accepts_upload(MEGABYTES)
@page(Role.NARRATOR, methods=("POST",))
def paste(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    pasted = Paste.sent_in(request)
    if not pasted.saving:
        return show(
            viewer, "tables/preview.html", **pasted.preview(shelf_of(viewer.campaign, hidden_too=True))
        )
    chosen = pasted.chosen()
    with writing_for(request, viewer) as write:
        first, *more = operations.add_tables(write, chosen, shared="shared" in request.POST)
        write.landing = viewer.link("random_tables") if more else viewer.link("random_table", first.ref)
    return reply(request, write.viewer, write.landing)


@page(Role.NARRATOR)
def edit(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    form = edit_form(table_of(viewer.thing(ref, TABLE)))
    return show(viewer, "tables/edit.html", post=viewer.link("save_table", ref), **form)


@page(Role.NARRATOR, methods=("POST",))
def save(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponseBase:
    new = edited_by(request.POST, table_of(viewer.thing(ref, TABLE)))
    new = new.but(replaces=request.POST.get("replaces", ""))
    with writing_for(request, viewer) as write:
        thing = write.viewer.thing(ref, TABLE)
        if request.POST.get("based_on") != digest(stored := table_of(thing)):
            form = show(viewer, "tables/edit.html", post=request.path, **edit_form(stored, request.POST))
            return retarget(form, "#panel")
        operations.save_table(write, thing, new)
    return reply(request, write.viewer)


@change(Role.NARRATOR)
def renumber(request: HttpRequest, write: Write, ref: str) -> None:
    thing = write.viewer.thing(ref, TABLE)
    operations.save_table(write, thing, renumbered(table_of(thing)), "table.renumbered")


@change(Role.NARRATOR)
def share(request: HttpRequest, write: Write, ref: str, shared: bool) -> None:
    operations.share(write, write.viewer.thing(ref, TABLE), shared)


@change(Role.NARRATOR)
def bin_it(request: HttpRequest, write: Write, ref: str) -> str:
    operations.bin_table(write, write.viewer.thing(ref, TABLE))
    return write.viewer.link("random_tables")


@change(Role.NARRATOR)
def replace(request: HttpRequest, write: Write, ref: str) -> str:
    """A copy of a built-in table, to stand in for it and be edited."""
    kept = find(write.viewer, ref)
    if kept.thing:
        raise Http404
    name = unused(kept.table.name, (each.table.name for each in kept_in(write.campaign)))
    (thing,) = operations.add_tables(write, [kept.table.but(name=name, replaces=ref.removeprefix(BUILT_IN))])
    return write.viewer.link("random_table", thing.ref)


@page(Role.PLAYER)
def uses(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    result = result_at(viewer, number)
    offered = [(use, _(use.label), use.link(viewer, result)) for use in USES if viewer.is_at_least(use.need)]
    return show(viewer, "tables/uses.html", result=result, uses=offered)
