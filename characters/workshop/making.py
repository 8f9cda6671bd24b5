"""The workshop's front page: the ladder, and what was last made from it."""

from typing import Any, NamedTuple

from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from pydantic import Field

from campaigns.accounts.access import signed_in
from campaigns.accounts.models import Person
from campaigns.core.views import tap_key
from characters.workshop.bench import Bench, Threat
from characters.workshop.bestiary import profile_of
from characters.workshop.designs import Design, Profile
from characters.workshop.models import Creature
from characters.workshop.placing import usual_setting
from rules.dice import Dice
from rules.npcs import Order, generate, ladder_of
from rules.npcs.persona import KINDS, SETTINGS, Setting
from rules.registry import GAMES, game_of
from rules.translation import gettext_noop
from rules.web.reading import submitted

LARGEST_GROUP = 20


class GroupOrder(Order):
    count: int = Field(1, title=gettext_noop("How many"), ge=1, le=LARGEST_GROUP)


class Card(NamedTuple):
    creature: Creature
    profile: Profile
    threat: Threat


def card_of(bench: Bench, creature: Creature) -> Card:
    profile = profile_of(creature)
    return Card(creature, profile, bench.threat(profile.npc.sheet))


def on_the_bench(bench: Bench) -> dict[str, Any]:
    recent = bench.bestiary.recent
    latest = [each for each in recent if each.batch == recent[0].batch]
    return {
        "cards": [card_of(bench, each) for each in latest],
        "batch": latest[0].batch if latest else "",
        "earlier": [profile_of(each) for each in recent if not each.kept and each not in latest],
    }


@signed_in
@require_safe
def games(request: HttpRequest, person: Person) -> HttpResponse:
    kept = dict(person.creatures.filter(kept=True).values_list("system").annotate(Count("pk")))
    choices = [(game_of(slug), kept.get(slug, 0)) for slug in GAMES if ladder_of(slug)]
    return render(request, "workshop/games.html", {"games": choices})


def workshop(request: HttpRequest, bench: Bench) -> HttpResponse:
    shown = on_the_bench(bench)
    last: Setting = shown["cards"][0].profile.design.persona.setting if shown["cards"] else "fantasy"
    return bench.show(
        "workshop/make.html",
        kinds=KINDS,
        settings=SETTINGS,
        setting=usual_setting(bench.viewer, last) if bench.viewer else last,
        sizes=range(1, LARGEST_GROUP + 1),
        ready_made=bench.ladder.ready_made(),
        **shown,
    )


def make(request: HttpRequest, bench: Bench) -> HttpResponse:
    order = submitted(GroupOrder, request.POST)
    recent = [Design.checked(each.data).persona for each in bench.bestiary.recent]
    npcs = generate(bench.system, order, Dice(), bench.names_in_use(), recent)
    bench.bestiary.add(map(Design.of_npc, npcs), tap_key(request))
    return bench.show("workshop/bench.html", **on_the_bench(bench))


def take_ready_made(request: HttpRequest, bench: Bench) -> HttpResponse:
    chosen = [npc for npc in bench.ladder.ready_made() if npc.name == request.POST.get("foe")]
    if not chosen:
        raise Http404
    bench.bestiary.add(map(Design.of_npc, chosen), tap_key(request))
    return bench.show("workshop/bench.html", **on_the_bench(bench))


def keep_group(request: HttpRequest, bench: Bench) -> HttpResponse:
    for ref in bench.bestiary.batch(request.POST.get("batch", "")).values_list("ref", flat=True):
        with bench.bestiary.changing(ref) as creature:
            bench.bestiary.keep(creature)
    return bench.show("workshop/bench.html", **on_the_bench(bench))
