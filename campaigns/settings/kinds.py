from campaigns.core.kinds import register_words
from rules.translation import gettext_noop

register_words(
    {
        "settings.changed": gettext_noop("The campaign’s settings change"),
        "settings.on": gettext_noop("{setting}: on"),
        "settings.off": gettext_noop("{setting}: off"),
        "settings.set": gettext_noop("{setting}: {value}"),
    }
)
