from django.urls import path

from rushlight.offline import copies, views

in_campaign = [path("characters/<slug:ref>/offline/", copies.sheet, name="offline_sheet")]

outside = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("worker.js", views.worker, name="worker"),
    path("this-device/", views.device, name="device_settings"),
    path("offline/", copies.contents, name="offline"),
    path("offline/list/", copies.listing, name="offline_list"),
    path("offline/rules/<slug:slug>/", copies.rules, name="offline_rules"),
]
