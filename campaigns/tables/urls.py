from django.urls import URLPattern, URLResolver, include, path

from campaigns.tables import library_views, views

_table = [
    path("", views.table, name="random_table"),
    path("roll/", views.roll, name="roll_table"),
    path("edit/", views.edit, name="edit_table"),
    path("save/", views.save, name="save_table"),
    path("renumber/", views.renumber, name="renumber_table"),
    path("share/", views.share, {"shared": True}, name="share_table"),
    path("hide/", views.share, {"shared": False}, name="hide_table"),
    path("bin/", views.bin_it, name="bin_table"),
    path("replace/", views.replace, name="replace_table"),
    path("to-library/", library_views.copy_out, name="table_to_library"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("tables/", views.tables, name="random_tables"),
    path("tables/new/", views.new, name="new_tables"),
    path("tables/paste/", views.paste, name="paste_tables"),
    path("tables/library/", library_views.picker, name="pick_library_tables"),
    path("tables/library/copy/", library_views.copy_in, name="tables_from_library"),
    path("tables/results/<int:number>/", views.uses, name="result_uses"),
    path("tables/<str:ref>/", include(_table)),
]

_library_table = [
    path("", library_views.table, name="library_table"),
    path("roll/", library_views.roll, name="roll_library_table"),
    path("edit/", library_views.edit, name="edit_library_table"),
    path("save/", library_views.save, name="save_library_table"),
    path("renumber/", library_views.renumber, name="renumber_library_table"),
    path("bin/", library_views.bin_it, name="bin_library_table"),
    path("restore/", library_views.restore_it, name="restore_library_table"),
    path("erase/", library_views.erase, name="erase_library_table"),
]

outside: list[URLPattern | URLResolver] = [
    path("tables/", library_views.tables, name="table_library"),
    path("tables/new/", library_views.new, name="new_library_tables"),
    path("tables/paste/", library_views.paste, name="paste_library_tables"),
    path("tables/<slug:ref>/", include(_library_table)),
]
