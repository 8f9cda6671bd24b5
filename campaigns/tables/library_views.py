"""The library's pages, which need no campaign, and the two that copy to and from one."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, retarget

from campaigns.accounts.access import signed_in
from campaigns.accounts.locking import locking
from campaigns.accounts.models import Person
from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write
from campaigns.hosting.uploads import accepts_upload
from campaigns.tables.forms import MEGABYTES, Paste, digest, edit_form, edited_by
from campaigns.tables.library import (
    MOST_BINNED,
    bin_of,
    changing,
    copies,
    keep,
    library_of,
    put_in_bin,
    restore,
    rewrite,
)
from campaigns.tables.operations import add_tables
from campaigns.tables.showing import Shown
from campaigns.tables.storage import find, shelf_of
from rules.dice import Dice
from rules.errors import Refusal
from rules.tables.calls import Shelf
from rules.tables.chances import renumbered
from rules.tables.rolling import roll_table
from rules.tables.table import Table


def _page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    get_token(request)  # the script reads it from its cookie
    return render(request, template, context)


def _table(library: Shelf, ref: str) -> Table:
    if ref not in library:
        raise Http404
    return library[ref]


@signed_in
@require_safe
def tables(request: HttpRequest, person: Person) -> HttpResponse:
    binned = bin_of(person)
    return _page(
        request,
        "tables/library.html",
        tables=list(library_of(person).items()),
        binned=binned,
        most_binned=MOST_BINNED,
    )


@signed_in
@require_safe
def table(request: HttpRequest, person: Person, ref: str) -> HttpResponse:
    library = library_of(person)
    return _page(request, "tables/library_table.html", ref=ref, shown=Shown(_table(library, ref), library))


@signed_in
@require_POST
def roll(request: HttpRequest, person: Person, ref: str) -> HttpResponse:
    library = library_of(person)
    rolled = _table(library, ref)
    return _page(
        request, "tables/library_result.html", table=rolled, outcome=roll_table(rolled, Dice(), library)
    )


@signed_in
@require_safe
def new(request: HttpRequest, person: Person) -> HttpResponse:
    return _page(
        request,
        "tables/paste.html",
        base="base.html",
        post=reverse("paste_library_tables"),
        megabytes=MEGABYTES,
    )


@accepts_upload(MEGABYTES)
@signed_in
@require_POST
def paste(request: HttpRequest, person: Person) -> HttpResponse:
    pasted = Paste.sent_in(request)
    if not pasted.saving:
        return _page(request, "tables/preview.html", **pasted.preview(library_of(person)))
    keep(person, pasted.chosen())
    return HttpResponseClientRedirect(reverse("table_library"))


@signed_in
@require_safe
def edit(request: HttpRequest, person: Person, ref: str) -> HttpResponse:
    form = edit_form(_table(library_of(person), ref))
    return _page(request, "tables/edit.html", post=reverse("save_library_table", args=[ref]), **form)


@signed_in
@require_POST
def save(request: HttpRequest, person: Person, ref: str) -> HttpResponse:
    new = edited_by(request.POST, _table(library_of(person), ref))
    with changing(person) as library:
        stored = _table(library, ref)
        if new != stored and request.POST.get("based_on") != digest(stored):
            form = _page(request, "tables/edit.html", post=request.path, **edit_form(stored, request.POST))
            return retarget(form, "#panel")
        rewrite(person, library, ref, new)
    return HttpResponseClientRedirect(reverse("library_table", args=[ref]))


@signed_in
@require_POST
def renumber(request: HttpRequest, person: Person, ref: str) -> HttpResponse:
    with changing(person) as library:
        rewrite(person, library, ref, renumbered(_table(library, ref)))
    return HttpResponseClientRedirect(reverse("library_table", args=[ref]))


@signed_in
@require_POST
def bin_it(request: HttpRequest, person: Person, ref: str) -> HttpResponse:
    put_in_bin(person, ref)
    return HttpResponseClientRedirect(reverse("table_library"))


@signed_in
@require_POST
def restore_it(request: HttpRequest, person: Person, ref: str) -> HttpResponse:
    restore(person, ref)
    return HttpResponseClientRedirect(reverse("library_table", args=[ref]))


@signed_in
@require_POST
def erase(request: HttpRequest, person: Person, ref: str) -> HttpResponse:
    with locking(person.pk):
        get_object_or_404(person.library_tables, ref=ref).delete()
    return HttpResponseClientRedirect(reverse("table_library"))


def _person(viewer: Viewer) -> Person:
    """A library is the person's own, so viewing as another narrator does not open theirs."""
    if viewer.behind or not viewer.seat.person:
        raise Http404
    return viewer.seat.person


@page(Role.NARRATOR)
def picker(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return show(viewer, "tables/picker.html", tables=list(library_of(_person(viewer)).items()))


@change(Role.NARRATOR)
def copy_in(request: HttpRequest, write: Write) -> None:
    library = library_of(_person(write.viewer))
    chosen = [_table(library, ref) for ref in request.POST.getlist("tables")]
    if not chosen:
        raise Refusal(_("Tick at least one table to copy."))
    if not (new := copies(chosen, library, shelf_of(write.campaign, hidden_too=True))):
        raise Refusal(_("This campaign has those already."))
    add_tables(write, new)


@page(Role.NARRATOR, methods=("POST",))
def copy_out(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponseBase:
    person, kept = _person(viewer), find(viewer, ref)
    shelf = shelf_of(viewer.campaign, hidden_too=True)
    keep(person, new := copies([shelf.get(ref, kept.table)], shelf, library_of(person)))
    return show(viewer, "tables/copied.html", tables=new)
