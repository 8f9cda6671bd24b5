from campaigns.core.kinds import register_words
from campaigns.tray.offers import offers
from rules.notation.words import TONES, WORDS
from rules.registry import game_of
from rules.translation import gettext_noop

register_words(
    {
        "dice.typed": gettext_noop("{who} rolls {dice}"),
        "dice.labelled": gettext_noop("{who} rolls {dice}: {label}"),
        "dice.offered": gettext_noop("{who}: {roll}"),
        **{f"dice.{outcome}": word for outcome, word in WORDS.items()},
    },
    {f"dice.{outcome}": tone for outcome, tone in TONES.items()},
)

for key, offer in offers().items():
    game = game_of(offer.slug)
    outcomes = {offer.key_of(outcome): outcome for outcome, _value in offer.roll.odds()}
    register_words(
        {key: offer.roll.label, **{own: game.all_words[outcome] for own, outcome in outcomes.items()}},
        {own: game.tones.get(outcome, "neutral") for own, outcome in outcomes.items()},
    )
