from django.urls import URLPattern, URLResolver, include, path

from characters.sheets import actions, views

_character = [
    path("", views.sheet, name="sheet"),
    path("more/", views.more, name="sheet_more"),
    path("describe/", views.describe, name="describe"),
    path("by-hand/", views.by_hand, name="by_hand"),
    path("by-hand/save/", views.save_by_hand, name="set_by_hand"),
    path("notes/", views.notes, name="notes"),
    path("notes/save/", views.save_notes, name="save_notes"),
    path("status/", views.status, name="set_status"),
    path("bin/", views.bin_it, name="bin_character"),
    path("assign/", views.assign, name="assign"),
    path("reveal/", views.reveal, name="reveal_npc"),
    path("hide/", views.hide, name="hide_npc"),
    path("items/<slug:id>/", actions.item, name="item"),
    path("do/<slug:name>/", actions.do, name="do"),
    path("do/<slug:name>/form/", actions.form, name="form"),
    path("do/<slug:name>/preview/", actions.preview, name="preview"),
    path("do/<slug:name>/chances/", actions.chances, name="chances"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("characters/<slug:ref>/", include(_character)),
    path("table/do/<slug:name>/", actions.do, name="table_do"),
    path("table/do/<slug:name>/form/", actions.form, name="table_form"),
    path("table/do/<slug:name>/preview/", actions.preview, name="table_preview"),
]
