from django.urls import URLPattern, URLResolver, path

from campaigns.accounts import urls as accounts
from campaigns.clocks import urls as clocks
from campaigns.endings import urls as endings
from campaigns.hosting import urls as hosting
from campaigns.invites import urls as invites
from campaigns.jobs import urls as jobs
from campaigns.journal import urls as journal
from campaigns.live.views import live
from campaigns.log import urls as log
from campaigns.pictures import urls as pictures
from campaigns.search import urls as search
from campaigns.seats import urls as seats
from campaigns.sessions import urls as sessions
from campaigns.settings import urls as settings
from campaigns.tables import urls as tables
from campaigns.tray import urls as tray

# Under /c/<campaign>/.
in_campaign: list[URLPattern | URLResolver] = [
    path("live/", live, name="live"),
    *log.in_campaign,
    *journal.in_campaign,
    *search.in_campaign,
    *pictures.in_campaign,
    *invites.in_campaign,
    *seats.in_campaign,
    *settings.in_campaign,
    *endings.in_campaign,
    *clocks.in_campaign,
    *sessions.in_campaign,
    *tray.in_campaign,
    *tables.in_campaign,
]

outside: list[URLPattern | URLResolver] = [
    *accounts.outside,
    *invites.outside,
    *seats.outside,
    *endings.outside,
    *hosting.outside,
    *jobs.outside,
    *tables.outside,
]
