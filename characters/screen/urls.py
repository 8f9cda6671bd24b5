from django.urls import path

from characters.screen import views

in_campaign = [
    path("table/", views.table, name="table"),
    path("table/display/", views.display, name="display"),
    path("table/improvise/", views.improvise, name="improvise"),
]
