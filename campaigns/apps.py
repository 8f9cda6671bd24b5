from importlib import import_module

from django.apps import AppConfig

# Each registers its kinds of thing and event, its words and its live regions.
FEATURES = (
    "campaigns.log.kinds",
    "campaigns.invites.kinds",
    "campaigns.seats.kinds",
    "campaigns.settings.kinds",
    "campaigns.endings.kinds",
    "campaigns.journal.kinds",
    "campaigns.journal.indexing",
    "campaigns.journal.regions",
    "campaigns.journal.searching",
    "campaigns.search.indexing",
    "campaigns.search.fulltext",
    "campaigns.clocks.clock",
    "campaigns.sessions.session",
    "campaigns.pictures.showing",
    "campaigns.tray.kinds",
    "campaigns.tables.kinds",
)


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        for feature in FEATURES:
            import_module(feature)
