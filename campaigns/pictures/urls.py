from django.urls import path

from campaigns.pictures import pins, views

in_campaign = [
    path("pictures/", views.gallery, name="gallery"),
    path("pictures/new/", views.new, name="new_picture"),
    path("pictures/add/", views.add, name="add_picture"),
    path("pictures/choose/", views.choose, name="choose_picture"),
    path("pictures/choose/add/", views.add_for_page, name="add_page_picture"),
    path("pictures/put-away/", views.put_away, name="put_picture_away"),
    path("pictures/<slug:ref>/", views.picture_page, name="picture_page"),
    path("pictures/<slug:ref>/file/", views.file, name="picture"),
    path("pictures/<slug:ref>/edit/", views.edit, name="edit_picture"),
    path("pictures/<slug:ref>/rename/", views.rename, name="rename_picture"),
    path("pictures/<slug:ref>/share/", views.share, name="share_picture"),
    path("pictures/<slug:ref>/show/", views.show_to_table, name="show_picture"),
    path("pictures/<slug:ref>/bin/", views.bin_it, name="bin_picture"),
    path("pictures/<slug:ref>/pins/new/", pins.new, name="new_pin"),
    path("pictures/<slug:ref>/pins/add/", pins.add, name="add_pin"),
    path("pictures/<slug:ref>/pins/<slug:id>/remove/", pins.remove, name="remove_pin"),
]
