from django.urls import path

from campaigns.journal import editor, history_views, views

in_campaign = [
    path("journal/", views.journal, name="journal"),
    path("journal/new/", editor.new, name="new_page"),
    path("journal/create/", editor.create, name="create_page"),
    path("journal/preview/", editor.preview, name="preview_page"),
    path("journal/complete/", editor.complete, name="complete_link"),
    path("journal/<slug:ref>/", views.read, name="page"),
    path("journal/<slug:ref>/edit/", editor.edit, name="edit_page"),
    path("journal/<slug:ref>/save/", editor.save, name="save_page"),
    path("journal/<slug:ref>/readers/", views.readers, name="page_readers"),
    path("journal/<slug:ref>/share/", views.share, name="share_page"),
    path("journal/<slug:ref>/status/", views.status, name="quest_status"),
    path("journal/<slug:ref>/bin/", views.bin, name="bin_page"),
    path("journal/<slug:ref>/passages/<slug:id>/", views.passage, name="passage"),
    path("journal/<slug:ref>/passages/<slug:id>/reveal/", views.reveal, name="reveal_passage"),
    path("journal/<slug:ref>/history/", history_views.history, name="page_history"),
    path("journal/<slug:ref>/history/<slug:revision>/", history_views.version, name="page_version"),
    path("journal/<slug:ref>/history/<slug:revision>/restore/", history_views.restore, name="restore_page"),
]
