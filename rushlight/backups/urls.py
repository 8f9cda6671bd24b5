from django.urls import path

from rushlight.backups import views

outside = [
    path("server/backups/", views.backups, name="backups"),
    path("server/backups/download/", views.download, name="download_backup"),
]
