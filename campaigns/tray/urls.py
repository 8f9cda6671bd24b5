from django.urls import path

from campaigns.tray import views

in_campaign = [
    path("dice/", views.tray, name="tray"),
    path("dice/read/", views.read, name="tray_read"),
    path("dice/roll/", views.roll, name="tray_roll"),
    path("dice/roll/<slug:key>/", views.offer, name="tray_offer"),
]
