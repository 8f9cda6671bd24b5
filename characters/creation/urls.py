from django.urls import path

from characters.creation import views

in_campaign = [
    path("new-character/", views.new, name="new_character"),
    path("new-character/whole/", views.whole, name="make_whole"),
    path("new-character/guided/", views.guided, name="make_guided"),
    path("new-character/paper/", views.paper, name="paper"),
    path("new-character/paper/save/", views.save_paper, name="save_paper"),
    path("drafts/<slug:ref>/", views.draft, name="draft"),
    path("drafts/<slug:ref>/finish/", views.finish, name="finish_draft"),
    path("drafts/<slug:ref>/drop/", views.drop, name="drop_draft"),
    path("drafts/<slug:ref>/steps/<slug:name>/", views.answer, name="answer_step"),
    path("drafts/<slug:ref>/steps/<slug:name>/preview/", views.preview, name="preview_step"),
]
