from django.urls import path

from characters.portraits import views

in_campaign = [
    path("characters/<slug:ref>/portrait/", views.portrait, name="portrait"),
    path("characters/<slug:ref>/portrait/upload/", views.upload, name="upload_portrait"),
    path("characters/<slug:ref>/portrait/remove/", views.remove, name="remove_portrait"),
]
