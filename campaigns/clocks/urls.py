from django.urls import path

from campaigns.clocks import views

in_campaign = [
    path("clocks/new/", views.new, name="new_clock"),
    path("clocks/start/", views.start, name="start_clock"),
    path("clocks/<slug:ref>/", views.edit, name="edit_clock"),
    path("clocks/<slug:ref>/tick/", views.tick_it, name="tick_clock"),
    path("clocks/<slug:ref>/change/", views.change_it, name="change_clock"),
    path("clocks/<slug:ref>/share/", views.share, name="share_clock"),
    path("clocks/<slug:ref>/bin/", views.bin_it, name="bin_clock"),
]
