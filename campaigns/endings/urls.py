from django.urls import path

from campaigns.endings import account_views, views

in_campaign = [
    path("bin/", views.bin_page, name="bin"),
    path("bin/empty/", views.empty, name="empty_bin"),
    path("bin/<slug:ref>/restore/", views.restore, name="restore_thing"),
    path("bin/<slug:ref>/erase/", views.erase, name="erase_thing"),
    path("log/<int:number>/redact/", views.redact, name="redact"),
    path("archive/", views.archive, name="archive"),
    path("reopen/", views.reopen, name="reopen"),
    path("hand-over/", views.hand_over, name="hand_over_campaign"),
    path("delete/ask/", views.ask_to_delete, name="ask_to_delete_campaign"),
    path("delete/", views.delete, name="delete_campaign"),
]

outside = [
    path("account/delete/", account_views.delete_own, name="delete_account"),
    path("server/people/<slug:ref>/delete/", account_views.delete_other, name="delete_person"),
]
