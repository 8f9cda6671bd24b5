"""Our ladder for Adventure: points shared between Adventure and Armor."""

from collections.abc import Iterable
from typing import Any

from rules.adventure.sheet import Adventurer, Belonging
from rules.npcs.ladder import Brief, Entry, Ladder, exactly, six_rungs
from rules.translation import _, gettext_noop

POINTS = (1, 3, 5, 7, 10, 14)
RATINGS = range(11)
SIZE_TITLES = {
    "tiny": gettext_noop("Tiny"),
    "small": gettext_noop("Small"),
    "medium": gettext_noop("Medium"),
    "large": gettext_noop("Large"),
    "giant": gettext_noop("Giant"),
}


def write(brief: Brief[Adventurer]) -> Adventurer:
    concept, was = brief.concept, brief.was
    build = concept.build
    leanings = (3 + (build.speed + build.wits) / 4, 2 + build.grit / (2 if concept.armour else 4))
    start = (was.adventure, was.armor) if was else None
    adventure, armor = brief.share(brief.rung.band[0], leanings, RATINGS, start)
    carried = [concept.weapon, concept.armour] if concept.kind == "person" else []
    items = [Belonging(id=brief.new_id(), name=name, size="small") for name in carried if name]
    sheet = was or Adventurer.checked({"size": concept.size, "items": items})
    return sheet.but(adventure=adventure, armor=armor)


def block(sheet: Adventurer) -> Iterable[Entry]:
    ratings = _("Adventure {adventure} · Armor {armor}").format(adventure=sheet.adventure, armor=sheet.armor)
    others = [f"{each.name} {each.rating}" for each in sheet.attributes]
    yield Entry(_("Attributes"), " · ".join([ratings, *others]), "attributes")
    yield Entry(_("Size"), _(SIZE_TITLES[sheet.size]), "size")
    yield Entry(_("Gear"), " · ".join(item.name for item in sheet.items), "gear")


def facts(sheet: Adventurer) -> dict[str, Any]:
    return {
        "adventure": sheet.adventure,
        "armor": sheet.armor,
        "size": sheet.size,
        "gear": [item.name for item in sheet.items],
    }


LADDER = Ladder[Adventurer](
    columns=(gettext_noop("Adventure plus Armor"),),
    rungs=six_rungs((exactly(points), [points]) for points in POINTS),
    ours=True,
    note=gettext_noop("Size follows from what the NPC is, whatever its rung."),
    write=write,
    measure=lambda sheet: sheet.adventure + sheet.armor,
    block=block,
    facts=facts,
    locks={"attributes": ("adventure", "armor", "attributes"), "size": ("size",), "gear": ("items",)},
    loose=("attributes",),
    editable=("adventure", "armor", "size", "threads", "attributes", "items", "coins"),
)
