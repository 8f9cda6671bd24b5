from campaigns.core.kinds import register_words
from rules.translation import gettext_noop

register_words(
    {
        "invite.replaced.player": gettext_noop("The players’ invite link is new"),
        "invite.replaced.spectator": gettext_noop("The spectators’ invite link is new"),
        "invite.closed.player": gettext_noop("The players’ invite link is closed"),
        "invite.closed.spectator": gettext_noop("The spectators’ invite link is closed"),
    }
)
