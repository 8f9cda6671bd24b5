from django.urls import path

from campaigns.search import views

in_campaign = [path("search/", views.search, name="search")]
