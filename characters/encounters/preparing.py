"""The pages on which a narrator prepares encounters. New foes wait among the NPCs that are put away."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.core.audience import NARRATORS
from campaigns.core.edits import edits_in
from campaigns.core.models import Role, Thing
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write, who
from campaigns.search.folding import containing
from characters.encounters.encounter import ENCOUNTER, PREPARED, RUNNING, Encounter, save
from characters.encounters.regions import prepared
from characters.storage import ACTIVE, AWAY, NPC
from characters.workshop import placing
from characters.workshop.bench import Bench, npc_names
from characters.workshop.designs import Design
from rules.errors import Refusal
from rules.npcs import Order, generate, ladder_of
from rules.records import announce
from rules.translation import gettext_noop
from rules.values import Name, Value
from rules.web.reading import read, submitted

MOST_PREPARED = 200
MOST_OFFERED = 40


class Named(Value):
    name: Name = Field(title=gettext_noop("Name"))


class Copies(Value):
    count: int = Field(1, title=gettext_noop("How many"), ge=1, le=20)


def _changed(write: Write, thing: Thing, plan: Encounter) -> None:
    save(write, thing, plan)
    write.log("encounter.changed", announce("encounter.changed", who=who(thing)))


@page(Role.NARRATOR)
def encounters(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return show(viewer, "encounters/list_page.html")


@change(Role.NARRATOR)
def create(request: HttpRequest, write: Write) -> str:
    name = submitted(Named, request.POST).name
    if prepared(write.viewer).count() >= MOST_PREPARED:
        raise Refusal(_("{limit} encounters are waiting. Remove one first.").format(limit=MOST_PREPARED))
    thing = write.create(ENCOUNTER, name, audience=NARRATORS, status=PREPARED, data=Encounter().stored())
    write.log("encounter.prepared", announce("encounter.prepared", who=who(thing)))
    return write.viewer.link("encounter", thing.ref)


@page(Role.NARRATOR)
def encounter(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    thing = viewer.thing(ref, ENCOUNTER)
    return show(viewer, "encounters/plan_page.html", thing=thing, ladder=ladder_of(viewer.campaign.system))


@page(Role.NARRATOR)
def offers(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    """The campaign's NPCs and the bestiary's, as the search box narrows them."""
    thing = viewer.thing(ref, ENCOUNTER)
    text = request.GET.get("q", "")[:100].strip()
    npcs = viewer.things(NPC).filter(containing("name", text), status__in=(ACTIVE, AWAY), owner="")
    kept = Bench.at(viewer).bestiary.search(text, "", "")[:MOST_OFFERED] if not viewer.behind else []
    npcs = npcs.exclude(ref__in=thing.data["foes"]).order_by("-pk").defer("data")[:MOST_OFFERED]
    return show(viewer, "encounters/offers.html", thing=thing, npcs=npcs, creatures=kept)


def _texts_of(thing: Thing) -> dict[str, str]:
    return {"name": thing.name, "notes": thing.data["notes"]}


@page(Role.NARRATOR)
def details(request: HttpRequest, viewer: Viewer, ref: str) -> HttpResponse:
    thing = viewer.thing(ref, ENCOUNTER)
    return show(
        viewer,
        "encounters/details.html",
        title=thing.name,
        thing=thing,
        plan=thing.data,
        opened_with=_texts_of(thing),
    )


@change(Role.NARRATOR)
def edit(request: HttpRequest, write: Write, ref: str) -> None:
    """Only the fields that were sent are changed, and text only if it was edited."""
    thing, form = write.viewer.thing(ref, ENCOUNTER), request.POST
    given = read(Encounter, form) | (submitted(Named, form).stored() if "name" in form else {})
    now = _texts_of(thing)
    edits = edits_in(form, {name: given[name] for name in now if name in given}, now)
    if "name" in edits:
        write.update(thing, name=edits.pop("name"))
    switches = {name: given[name] for name in ("reveal", "first") if name in given}
    _changed(write, thing, Encounter.checked(thing.data).but(**edits, **switches))


def _recruits(request: HttpRequest, write: Write) -> Iterable[Thing]:
    viewer, form = write.viewer, request.POST
    if "npc" in form:
        return [viewer.thing(form.get("npc", ""), NPC)]
    count = submitted(Copies, form).count
    if "creature" in form:
        design = Design.checked(Bench.at(viewer).bestiary.get(form.get("creature", "")).data)
        return placing.place(write, [design], AWAY, count)
    order = Order.checked(
        {"rung": form.get("rung", ""), "count": count, "setting": placing.usual_setting(viewer)}
    )
    npcs = generate(write.campaign.system, order, write.dice, npc_names(viewer))
    return placing.place(write, map(Design.of_npc, npcs), AWAY)


@change(Role.NARRATOR)
def add_foes(request: HttpRequest, write: Write, ref: str) -> None:
    thing = write.viewer.thing(ref, ENCOUNTER)
    plan = Encounter.checked(thing.data)
    foes = dict.fromkeys([*plan.foes, *(npc.ref for npc in _recruits(request, write))])
    _changed(write, thing, plan.but(foes=list(foes)))


@change(Role.NARRATOR)
def drop_foe(request: HttpRequest, write: Write, ref: str, character: str) -> None:
    thing = write.viewer.thing(ref, ENCOUNTER)
    plan = Encounter.checked(thing.data)
    _changed(write, thing, plan.but(foes=[each for each in plan.foes if each != character]))


@change(Role.NARRATOR)
def bin_it(request: HttpRequest, write: Write, ref: str) -> str:
    thing = write.viewer.thing(ref, ENCOUNTER)
    if thing.status == RUNNING:
        raise Refusal(_("End the encounter first."))
    write.update(thing, binned=True)
    write.log("encounter.binned", announce("encounter.binned", who=who(thing)))
    return write.viewer.link("encounters")
