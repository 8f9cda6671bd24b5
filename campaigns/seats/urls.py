from django.urls import path

from campaigns.seats import views

in_campaign = [
    path("people/", views.people, name="people"),
    path("people/rename/", views.rename, name="rename_seat"),
    path("people/leave/", views.leave, name="leave"),
    path("seats/<slug:ref>/", views.seat, name="seat"),
    path("seats/<slug:ref>/role/", views.set_role, name="set_role"),
    path("seats/<slug:ref>/remove/", views.remove, name="remove_seat"),
    path("seats/<slug:ref>/let-back/", views.let_back, name="let_back"),
    path("seat-requests/<slug:ref>/approve/", views.approve, name="approve_seat"),
    path("seat-requests/<slug:ref>/decline/", views.decline, name="decline_seat"),
]

outside = [path("asked/<slug:ref>/", views.asked, name="asked")]
