from importlib import import_module

from django.apps import AppConfig

# Each registers its kinds of thing and event, its words and its live regions.
FEATURES = (
    "characters.kinds",
    "characters.search",
    "characters.asks.regions",
    "characters.creation.drafts",
    "characters.encounters.regions",
    "characters.screen.regions",
    "characters.sheets.regions",
    "characters.sessions.regions",
    "characters.workshop.regions",
    "characters.stash.stash",
    "characters.table_results",
)


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        for feature in FEATURES:
            import_module(feature)
