from django.urls import URLPattern, URLResolver, include, path

from campaigns.accounts.access import View
from campaigns.core.views import READ
from characters.workshop import bench, campaign, making, shaping, shelves
from characters.workshop.bench import ALONE, POST

# Each of these is served both inside a campaign and on its own.
_ANYWHERE: list[tuple[str, View, str, tuple[str, ...]]] = [
    ("", making.workshop, "workshop", READ),
    ("make/", making.make, "make_npcs", POST),
    ("ready-made/", making.take_ready_made, "take_ready_made", POST),
    ("keep/", making.keep_group, "keep_group", POST),
    ("bestiary/", shelves.bestiary, "bestiary", READ),
    ("cards/", shelves.cards, "creature_cards", READ),
    ("npc/<slug:ref>/", shaping.creature_page, "creature", READ),
    ("npc/<slug:ref>/forecast/", shaping.threat, "creature_forecast", READ),
    ("npc/<slug:ref>/reroll/", shaping.reroll, "reroll_creature", POST),
    ("npc/<slug:ref>/move/", shaping.move, "move_creature", POST),
    ("npc/<slug:ref>/undo/", shaping.undo, "undo_creature", POST),
    ("npc/<slug:ref>/keep/", shaping.keep, "keep_creature", POST),
    ("npc/<slug:ref>/duplicate/", shaping.duplicate, "duplicate_creature", POST),
    ("npc/<slug:ref>/edit/", shaping.edit, "edit_creature", READ),
    ("npc/<slug:ref>/edit/preview/", shaping.preview, "preview_creature", READ),
    ("npc/<slug:ref>/edit/save/", shaping.save, "save_creature", POST),
]

in_campaign: list[URLPattern | URLResolver] = [
    *(
        path(f"workshop/{route}", bench.in_campaign(view, methods), name=name)
        for route, view, name, methods in _ANYWHERE
    ),
    path("workshop/place/", campaign.place_group, name="place_group"),
    path("workshop/npc/<slug:ref>/place/", campaign.place_one, name="place_creature"),
    path("npcs/", campaign.npcs, name="npcs"),
    path("npcs/cards/", campaign.cards, name="npc_cards"),
    path("npcs/<slug:ref>/copy/", campaign.copy, name="copy_npc"),
    path("npcs/<slug:ref>/copy/form/", campaign.copy_form, name="copy_npc_form"),
    path("npcs/<slug:ref>/move/", campaign.move, name="move_npc"),
    path("npcs/<slug:ref>/keep/", campaign.save_to_bestiary, name="keep_npc"),
    path("npcs/<slug:ref>/portrayal/", campaign.portray, name="portray_npc"),
    path("npcs/<slug:ref>/portrayal/form/", campaign.portrayal_form, name="portray_npc_form"),
]

_alone = [
    path(route, bench.alone(view, methods), name=ALONE + name) for route, view, name, methods in _ANYWHERE
]
outside: list[URLPattern | URLResolver] = [
    path("workshop/", making.games, name="workshops"),
    path("workshop/<slug:game>/", include(_alone)),
]
