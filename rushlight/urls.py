from django.urls import include, path, re_path

from campaigns import urls as campaigns
from characters import urls as characters
from rules.web.reference import urls as reference
from rushlight.backups import urls as backups
from rushlight.demo import links as demo
from rushlight.offline import urls as offline
from rushlight.pages import errors, front, home, legal
from rushlight.transfer import urls as transfer
from rushlight.vault import urls as vault

in_campaign = [
    *characters.in_campaign,
    *campaigns.in_campaign,
    *vault.in_campaign,
    *transfer.in_campaign,
    *offline.in_campaign,
    path("", front.front, name="campaign"),
    path("arrive/", home.arrive, name="arrive"),
]

urlpatterns = [
    re_path(r"^c/(?P<campaign>[a-z0-9~]{1,30})/", include(in_campaign)),
    *characters.outside,
    *campaigns.outside,
    *reference.outside,
    *backups.outside,
    *offline.outside,
    *transfer.outside,
    path("", home.home, name="home"),
    path("start/", home.start, name="start"),
    path("demo/<slug:token>/", demo.enter, name="demo"),
    path("legal/", legal.legal, name="legal"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
