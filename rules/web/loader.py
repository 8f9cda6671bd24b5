from collections.abc import Iterator

from django.template import Origin
from django.template.loaders import filesystem

from rules.registry import GAMES, folder_of


class Loader(filesystem.Loader):
    """Finds "<game>/sheet.html" in that game's own folder, and failing that in templates/any_game/."""

    def get_template_sources(self, template_name: str) -> Iterator[Origin]:
        slug, _slash, name = template_name.partition("/")
        if slug in GAMES:
            yield Origin(str(folder_of(slug) / "templates" / name), template_name, self)
            yield from super().get_template_sources(f"any_game/{name}")
