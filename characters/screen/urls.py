from django.urls import path

from characters.screen import views

in_campaign = [
    path("table/", views.table, name="table"),
    path("table/improvise/", views.improvise, name="improvise"),
]
