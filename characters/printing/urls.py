from django.urls import path

from characters.printing import views

in_campaign = [path("characters/<slug:ref>/print/", views.filled, name="print_sheet")]
outside = [path("blank-sheets/<slug:slug>/", views.blank, name="blank_sheet")]
