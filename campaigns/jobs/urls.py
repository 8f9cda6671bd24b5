from django.urls import path

from campaigns.jobs import views

outside = [path("jobs/<slug:ref>/", views.progress, name="job")]
