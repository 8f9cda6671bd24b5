from django.urls import path

from characters.encounters import preparing, views

in_campaign = [
    path("encounters/", preparing.encounters, name="encounters"),
    path("encounters/new/", preparing.create, name="prepare_encounter"),
    path("encounters/<slug:ref>/", preparing.encounter, name="encounter"),
    path("encounters/<slug:ref>/offers/", preparing.offers, name="encounter_offers"),
    path("encounters/<slug:ref>/details/", preparing.details, name="encounter_details"),
    path("encounters/<slug:ref>/edit/", preparing.edit, name="edit_encounter"),
    path("encounters/<slug:ref>/add/", preparing.add_foes, name="add_foes"),
    path("encounters/<slug:ref>/drop/<slug:character>/", preparing.drop_foe, name="drop_foe"),
    path("encounters/<slug:ref>/bin/", preparing.bin_it, name="bin_encounter"),
    path("encounters/<slug:ref>/start/", views.start, name="start_encounter"),
    path("turns/", views.panel, name="encounter_panel"),
    path("turns/start/", views.start_now, name="start_now"),
    path("turns/join/", views.join, name="join_encounter"),
    path("turns/round/", views.next_round, name="next_round"),
    path("turns/end/", views.end, name="end_encounter"),
    path("turns/of/<slug:ref>/", views.combatant, name="combatant"),
    path("turns/of/<slug:ref>/done/", views.end_turn, name="end_turn"),
    path("turns/of/<slug:ref>/again/", views.give_turn_back, name="give_turn_back"),
    path("turns/of/<slug:ref>/move/", views.move, name="move_turn"),
    path("turns/of/<slug:ref>/defeat/", views.defeat, name="defeat"),
    path("turns/of/<slug:ref>/leave/", views.leave, name="leave_encounter"),
]
