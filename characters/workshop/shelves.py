"""Lists of NPCs, in the bestiary and in a campaign, and their printable cards."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, Self
from urllib.parse import urlencode

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict

from campaigns.core.models import Thing
from campaigns.core.viewer import Viewer
from campaigns.search.folding import containing
from characters.storage import NPC
from characters.workshop.bench import Bench
from characters.workshop.bestiary import profile_of
from characters.workshop.designs import Design, Profile

PAGE_SIZE = 30
LONGEST_FILTER = 100


@dataclass(frozen=True)
class Filter:
    q: str = ""
    rung: str = ""
    tag: str = ""
    status: str = ""
    page: str = ""

    @classmethod
    def read(cls, query: QueryDict) -> Self:
        return cls(
            **{name: query.get(name, "").replace("\0", "").strip()[:LONGEST_FILTER] for name in asdict(cls())}
        )

    @property
    def narrowing(self) -> str:
        """As a query, without the page."""
        return urlencode({name: value for name, value in asdict(self).items() if value and name != "page"})

    @property
    def query(self) -> str:
        return urlencode({name: value for name, value in asdict(self).items() if value})

    def paged(self, rows: QuerySet[Any, Any]) -> Page[Any]:
        return Paginator(rows, PAGE_SIZE).get_page(self.page)


def profile_in(viewer: Viewer, thing: Thing) -> Profile:
    return Profile(viewer.campaign.system, Design.of_thing(thing), thing.ref)


def loaded(ids: Iterable[int]) -> list[Thing]:
    """Newest first. Picking ids before rows spares the database sorting a thousand sheets."""
    return list(Thing.objects.filter(pk__in=list(ids)).order_by("-pk"))


def campaign_page(viewer: Viewer, wanted: Filter) -> Page[Thing]:
    npcs = viewer.things(NPC).order_by("-pk")
    if wanted.q:
        npcs = npcs.filter(containing("name", wanted.q) | containing("data__persona__role", wanted.q))
    if wanted.status:
        npcs = npcs.filter(status=wanted.status)
    page = wanted.paged(npcs.values_list("pk", flat=True))
    page.object_list = loaded(page)
    return page


def _bestiary_page(bench: Bench, wanted: Filter) -> Page[Any]:
    return wanted.paged(bench.bestiary.search(wanted.q, wanted.rung, wanted.tag))


def bestiary(request: HttpRequest, bench: Bench) -> HttpResponse:
    wanted = Filter.read(request.GET)
    page = _bestiary_page(bench, wanted)
    profiles = list(map(profile_of, page))
    return bench.show(
        "workshop/bestiary.html", wanted=wanted, page=page, profiles=profiles, tags=bench.bestiary.tags
    )


def cards(request: HttpRequest, bench: Bench) -> HttpResponse:
    """One NPC, a group that was made together, or a page of the bestiary."""
    if "ref" in request.GET:
        creatures = [bench.bestiary.get(request.GET["ref"])]
    elif "batch" in request.GET:
        creatures = list(bench.bestiary.batch(request.GET["batch"]))
    else:
        creatures = list(_bestiary_page(bench, Filter.read(request.GET)))
    return bench.show("workshop/cards.html", profiles=list(map(profile_of, creatures)))
