from django.urls import path

from characters.asks import views

in_campaign = [
    path("ask/", views.form, name="ask_form"),
    path("ask/<slug:name>/", views.ask, name="ask"),
    path("asks/<slug:ref>/close/", views.close, name="close_ask"),
    path("asks/<slug:ref>/<slug:character>/answer/", views.answer, name="answer"),
    path("asks/<slug:ref>/<slug:character>/options/", views.options, name="answer_options"),
    path("asks/<slug:ref>/<slug:character>/preview/", views.preview, name="answer_preview"),
    path("asks/<slug:ref>/<slug:character>/excuse/", views.excuse, name="excuse"),
]
