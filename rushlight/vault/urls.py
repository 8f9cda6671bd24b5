from django.urls import path

from rushlight.vault import views

in_campaign = [
    path("vault/", views.choose, name="vault"),
    path("vault/import/", views.start, name="import_vault"),
    path("vault/reports/<slug:ref>/", views.report, name="vault_report"),
]
