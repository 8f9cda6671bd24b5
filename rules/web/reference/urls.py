from django.urls import path

from rules.web.reference import views

outside = [
    path("rules/", views.index, name="reference_index"),
    path("rules/<slug:slug>/", views.reference, name="reference"),
    path("rules/<slug:slug>/<slug:roll>/", views.reference, name="reference_roll"),
    path("rules/<slug:slug>/<slug:roll>/answer/", views.answer, name="reference_answer"),
]
