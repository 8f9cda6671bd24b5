"""What can be done to one NPC in the workshop. Each change answers with its card."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from campaigns.core.views import tap_key
from characters.workshop.bench import Bench
from characters.workshop.bestiary import change, profile_of
from characters.workshop.designs import Design, Profile
from characters.workshop.editing import edit_controls, edited, edited_sheet
from characters.workshop.making import card_of
from characters.workshop.models import Creature
from rules.dice import Dice
from rules.errors import Refusal
from rules.npcs import moved, rerolled
from rules.npcs.generating import PERSONA_LOCKS


def show_card(bench: Bench, creature: Creature, **context: Any) -> HttpResponse:
    return bench.show("workshop/card.html", card=card_of(bench, creature), **context)


def _locks(bench: Bench, ticked: list[str]) -> tuple[str, ...]:
    return tuple(lock for lock in ("name", *PERSONA_LOCKS, *bench.ladder.locks) if lock in ticked)


def _reshape(
    request: HttpRequest, bench: Bench, ref: str, how: Callable[[Profile, Creature], Design]
) -> HttpResponse:
    """A tap on a card that has since changed does nothing, so neither does a retry."""
    with bench.bestiary.changing(ref) as creature:
        if stale := request.POST.get("version") != str(creature.version):
            note = _("This NPC had already changed. Here it is as it stands.")
        else:
            design = Design.checked(creature.data).but(locks=_locks(bench, request.POST.getlist("locks")))
            change(creature, how(Profile(bench.system, design), creature))
    return show_card(bench, creature, note=note if stale else "")


def creature_page(request: HttpRequest, bench: Bench, ref: str) -> HttpResponse:
    return bench.show("workshop/creature.html", card=card_of(bench, bench.bestiary.get(ref)))


def threat(request: HttpRequest, bench: Bench, ref: str) -> HttpResponse:
    sheet = profile_of(bench.bestiary.get(ref)).npc.sheet
    return bench.show("workshop/forecast.html", threat=bench.threat(sheet))


def reroll(request: HttpRequest, bench: Bench, ref: str) -> HttpResponse:
    def how(profile: Profile, creature: Creature) -> Design:
        design = profile.design
        return design.becoming(
            rerolled(bench.system, profile.npc, design.locks, Dice(), bench.names_in_use())
        )

    return _reshape(request, bench, ref, how)


def move(request: HttpRequest, bench: Bench, ref: str) -> HttpResponse:
    def how(profile: Profile, creature: Creature) -> Design:
        return profile.design.becoming(moved(bench.system, profile.npc, request.POST.get("rung", ""), Dice()))

    return _reshape(request, bench, ref, how)


def undo(request: HttpRequest, bench: Bench, ref: str) -> HttpResponse:
    return _reshape(
        request, bench, ref, lambda profile, creature: Design.checked(creature.before or creature.data)
    )


def keep(request: HttpRequest, bench: Bench, ref: str) -> HttpResponse:
    with bench.bestiary.changing(ref) as creature:
        bench.bestiary.keep(creature, request.POST.get("kept") != "no")
        change(
            creature, Design.checked(creature.data).but(locks=_locks(bench, request.POST.getlist("locks")))
        )
    note = (
        _("Saved to your bestiary.")
        if creature.kept
        else _("Out of your bestiary, and back among the drafts.")
    )
    return show_card(bench, creature, note=note)


def duplicate(request: HttpRequest, bench: Bench, ref: str) -> HttpResponseBase:
    design = Design.checked(bench.bestiary.get(ref).data)
    name = _("{name} (copy)").format(name=design.name[:100])
    copy = bench.bestiary.add([design.but(name=name)], tap_key(request), kept=True)[0]
    return HttpResponseClientRedirect(bench.link("creature", copy.ref))


def edit(request: HttpRequest, bench: Bench, ref: str) -> HttpResponse:
    creature = bench.bestiary.get(ref)
    design = Design.checked(creature.data)
    return bench.show(
        "workshop/edit.html",
        creature=creature,
        locks=_locks(bench, request.GET.getlist("locks")),
        **edit_controls(bench, design),
    )


def preview(request: HttpRequest, bench: Bench, ref: str) -> HttpResponse:
    design = Design.checked(bench.bestiary.get(ref).data)
    try:
        sheet = edited_sheet(bench, design, request.GET)
    except Refusal as refusal:
        return bench.show("sheets/preview.html", lines=[str(refusal)])
    line = _("Difficulty: {rung}").format(rung=bench.ladder.match(sheet).label)
    return bench.show("sheets/preview.html", lines=[line])


def save(request: HttpRequest, bench: Bench, ref: str) -> HttpResponse:
    with bench.bestiary.changing(ref) as creature:
        design = Design.checked(creature.data)
        new = edited(bench, design, request.POST)
        if request.POST.get("version") != str(creature.version) and new.but(locks=design.locks) != design:
            raise Refusal(
                _("This NPC was changed elsewhere while you were editing. Open the form again to see it.")
            )
        change(creature, new.but(locks=_locks(bench, [*new.locks, *request.POST.getlist("locks")])))
    return show_card(bench, creature)
