from django.urls import path

from characters.stash import views

in_campaign = [
    path("stash/", views.stash, name="stash"),
    path("stash/new/", views.new_item, name="stash_new"),
    path("stash/add/", views.add, name="stash_add"),
    path("stash/coins/", views.coins, name="stash_coins"),
    path("stash/pay/", views.pay, name="stash_pay"),
    path("stash/shares/", views.shares, name="stash_shares"),
    path("stash/split/", views.split, name="stash_split"),
    path("stash/items/<slug:id>/", views.item, name="stash_item"),
    path("stash/items/<slug:id>/take/", views.take, name="stash_take"),
    path("stash/items/<slug:id>/discard/", views.discard, name="stash_discard"),
    path("stash/from/<slug:ref>/<slug:id>/", views.how_many, name="stash_how_many"),
    path("stash/from/<slug:ref>/<slug:id>/stow/", views.stow, name="stash_stow"),
    path("stash/<slug:ref>/", views.stash, name="stash_thing"),
]
