from django.urls import URLPattern, URLResolver, path

from campaigns.clocks import urls as clocks
from campaigns.hosting import urls as hosting
from campaigns.live.views import live
from campaigns.log import urls as log
from campaigns.tables import urls as tables
from campaigns.tray import urls as tray

# Under /c/<campaign>/.
in_campaign: list[URLPattern | URLResolver] = [
    path("live/", live, name="live"),
    *log.in_campaign,
    *clocks.in_campaign,
    *tray.in_campaign,
    *tables.in_campaign,
]

outside: list[URLPattern | URLResolver] = [
    *hosting.outside,
    *tables.outside,
]
