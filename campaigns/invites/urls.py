from django.urls import path

from campaigns.invites import joining, views

in_campaign = [
    path("invite/", views.invite, name="invite"),
    path("invite/card/", views.card, name="invite_card"),
    path("invite/replace/", views.replace, name="replace_invite"),
    path("invite/close/", views.close, name="close_invite"),
]

outside = [path("join/<slug:token>/", joining.join, name="join")]
