from django.urls import path

from characters.sessions import views

in_campaign = [
    path("sessions/", views.sessions, name="sessions"),
    path("next-session/start/", views.start, name="start_session"),
    path("sessions/<slug:ref>/", views.session, name="session"),
    path("sessions/<slug:ref>/end/", views.end, name="end_session"),
    path("sessions/<slug:ref>/register/", views.register, name="session_register"),
    path("sessions/<slug:ref>/register/mark/", views.mark, name="mark_register"),
    path("sessions/<slug:ref>/recap/draft/", views.redraft, name="draft_recap"),
    path("sessions/<slug:ref>/recap/publish/", views.publish, name="publish_recap"),
    path("dice-statistics/", views.statistics, name="dice_statistics"),
]
