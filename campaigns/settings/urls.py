from django.urls import path

from campaigns.settings import views

in_campaign = [
    path("settings/", views.settings, name="settings"),
    path("settings/save/", views.save, name="save_settings"),
]
