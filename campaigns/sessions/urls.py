from django.urls import path

from campaigns.sessions import views

in_campaign = [
    path("next-session/", views.plan, name="plan_session"),
    path("next-session/schedule/", views.schedule, name="schedule_session"),
    path("sessions/<slug:ref>/plan/", views.plan, name="replan_session"),
    path("sessions/<slug:ref>/reschedule/", views.reschedule, name="reschedule_session"),
    path("sessions/<slug:ref>/cancel/", views.cancel, name="cancel_session"),
    path("sessions/<slug:ref>/answer/", views.answer, name="answer_session"),
    path("sessions/<slug:ref>/calendar/", views.calendar, name="session_calendar"),
]
