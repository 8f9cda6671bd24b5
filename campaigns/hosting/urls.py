from django.urls import path

from campaigns.hosting import views

outside = [
    path("server/phones/in/", views.let_phones_in, name="let_phones_in"),
    path("server/phones/out/", views.keep_phones_out, name="keep_phones_out"),
]
