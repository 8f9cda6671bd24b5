from django.urls import path

from rushlight.transfer import views

in_campaign = [
    path("export/", views.export_page, name="export"),
    path("export/campaign/", views.campaign_zip, name="export_campaign"),
    path("export/log/", views.log_csv, name="export_log"),
    path("export/characters/<slug:ref>/", views.character_json, name="export_character"),
    path("import/character/form/", views.character_form, name="import_character_form"),
    path("import/character/", views.take_character, name="import_character"),
]

outside = [
    path("export/bestiary/", views.library_json, {"part": "bestiary"}, name="export_bestiary"),
    path("export/tables/", views.library_json, {"part": "tables"}, name="export_tables"),
    path("import/", views.import_page, name="import"),
    path("import/campaign/", views.take_campaign, name="import_campaign"),
    path("import/campaign/<slug:ref>/", views.report, name="import_report"),
    path("import/library/", views.take_library, name="import_library"),
]
