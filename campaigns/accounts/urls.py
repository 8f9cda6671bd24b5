from django.urls import path

from campaigns.accounts import entrances, owner_views, views

outside = [
    path("sign-in/", entrances.sign_in, name="sign_in"),
    path("sign-up/", entrances.sign_up, name="sign_up"),
    path("sign-up/<slug:token>/", entrances.invitation, name="invitation"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("owner/<slug:token>/", entrances.owner, name="owner"),
    path("device/<slug:token>/", entrances.new_device, name="new_device"),
    path("account/", views.account, name="account"),
    path("account/name/", views.rename, name="rename_account"),
    path("account/password/", views.change_password, name="change_password"),
    path("account/device-link/", views.device_link, name="device_link"),
    path("account/sign-out-others/", views.sign_out_others, name="sign_out_others"),
    path("server/people/", owner_views.people, name="server_people"),
    path("server/people/<slug:ref>/invited/", owner_views.set_invited, name="set_invited"),
    path("server/invitations/new/", owner_views.invite, name="invite_narrator"),
    path("server/invitations/cancel/", owner_views.cancel_invitations, name="cancel_invitations"),
]
