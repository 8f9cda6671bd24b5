"""Where the workshop is being used: in a campaign, beside its party, or on its own."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.accounts.access import View, signed_in
from campaigns.accounts.models import Person
from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import READ, page
from characters.scenes import scene_for
from characters.storage import NPC
from characters.workshop.bestiary import Bestiary
from rules.game import Game
from rules.npcs import Ladder, ladder_of
from rules.npcs.forecast import Forecast, forecast, sample_party
from rules.registry import GAMES, game_of
from rules.sheets import Character

ALONE = "own_"  # starts the name of each route outside a campaign
POST = ("POST",)


def ladder_for(system: str) -> Ladder[Any]:
    if system in GAMES and (ladder := ladder_of(system)):
        return ladder
    raise Http404


class Threat(NamedTuple):
    forecast: Forecast | None
    sample: bool  # there is no party, so it is against a made-up one


@dataclass(frozen=True)
class Bench:
    system: str
    viewer: Viewer | None = None
    person: Person | None = None

    @classmethod
    def at(cls, viewer: Viewer) -> Self:
        return cls(viewer.campaign.system, viewer)

    @property
    def game(self) -> Game[Any]:
        return game_of(self.system)

    @property
    def ladder(self) -> Ladder[Any]:
        return ladder_for(self.system)

    @cached_property
    def bestiary(self) -> Bestiary:
        viewer = self.viewer
        person = viewer.seat.person if viewer else self.person
        if not person or (viewer and viewer.behind):
            raise PermissionDenied(
                _("A bestiary belongs to one person, so it cannot be viewed as someone else.")
            )
        return Bestiary(person.pk, self.system)

    @cached_property
    def _table(self) -> tuple[tuple[Character[Any], ...], Any]:
        scene = scene_for(self.viewer) if self.viewer else self.game.scene()
        return scene.party, scene.options

    def threat(self, sheet: Any) -> Threat:
        party, options = self._table
        return Threat(forecast(self.system, sheet, party or sample_party(self.system), options), not party)

    def names_in_use(self) -> list[str]:
        names = list(self.bestiary.everything.values_list("name", flat=True))
        return names + (npc_names(self.viewer) if self.viewer else [])

    def link(self, route: str, *args: object) -> str:
        if self.viewer:
            return self.viewer.link(route, *args)
        return reverse(ALONE + route, args=(self.system, *args))

    def html(self, template: str, **context: Any) -> str:
        """The workshop's addresses all lie under `root`, in a campaign or not."""
        context |= {"bench": self, "ladder": self.ladder, "root": self.link("workshop")}
        if self.viewer:
            return self.viewer.html(template, base="campaign.html", **context)
        return render_to_string(template, {"base": "base.html", "game": self.game, **context})

    def show(self, template: str, **context: Any) -> HttpResponse:
        return HttpResponse(self.html(template, **context))


def npc_names(viewer: Viewer) -> list[str]:
    return list(viewer.things(NPC).values_list("name", flat=True))


def in_campaign(view: Callable[..., HttpResponseBase], methods: tuple[str, ...] = READ) -> View:
    """For a view that takes (request, bench, ...)."""

    def with_bench(request: HttpRequest, viewer: Viewer, **kwargs: Any) -> HttpResponseBase:
        ladder_for(viewer.campaign.system)
        return view(request, Bench.at(viewer), **kwargs)

    return page(Role.NARRATOR, methods=methods)(with_bench)


def alone(view: Callable[..., HttpResponseBase], methods: tuple[str, ...] = READ) -> View:
    def with_bench(request: HttpRequest, person: Person, game: str, **kwargs: Any) -> HttpResponseBase:
        ladder_for(game)
        if request.method not in methods:
            return HttpResponseNotAllowed(methods)
        get_token(request)  # sets the cookie that the script sends back
        return view(request, Bench(game, person=person), **kwargs)

    return signed_in(with_bench)
