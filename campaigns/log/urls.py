from django.urls import path

from campaigns.log import views

in_campaign = [
    path("log/", views.log, name="log"),
    path("log/older/", views.older, name="log_older"),
    path("log/talk/", views.talk, name="talk"),
    path("log/<int:number>/undo/", views.undo, name="undo"),
]
