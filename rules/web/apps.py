from django.apps import AppConfig
from django.utils.translation import gettext

from rules.translation import translate_with


class RulesConfig(AppConfig):
    name = "rules.web"
    label = "rules"

    def ready(self) -> None:
        translate_with(gettext)
