"""A roll to try out. Nothing is stored, so its form is sent by GET and any odds can be bookmarked."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, QueryDict

from rules import notation
from rules.dice import Dice
from rules.errors import Refusal
from rules.game import Game
from rules.notation.rolls import NotationRoll
from rules.notation.words import TONES, WORDS
from rules.outlook import Outlook, value_name
from rules.registry import GAMES, TYPED_DICE, game_of, rolls_of
from rules.rolls import Roll
from rules.translation import _
from rules.web.controls import Control, controls
from rules.web.reading import read
from rules.web.reference.odds_chart import odds_chart

THROW = "_throw"  # sent by the Roll button; without it there are only odds


class PublicNotationRoll(NotationRoll):
    # Anyone may ask, at every keystroke, so heavy odds are given up on sooner.
    steps = NotationRoll.steps // 3


def game_or_none(slug: str) -> Game[Any] | None:
    """None stands for typed dice."""
    if slug not in (*GAMES, TYPED_DICE):
        raise Http404
    return None if slug == TYPED_DICE else game_of(slug)


def rolls_for(slug: str) -> dict[str, type[Roll]]:
    return {**rolls_of(slug), "notation": PublicNotationRoll}


@dataclass(frozen=True)
class Roller:
    game: Game[Any] | None
    name: str
    model: type[Roll]
    values: dict[str, Any]
    throws: bool

    @classmethod
    def asked(cls, slug: str, name: str, query: QueryDict) -> Roller:
        game, rolls = game_or_none(slug), rolls_for(slug)
        name = name or next(iter(rolls))
        if name not in rolls:
            raise Http404
        values = read(rolls[name], query) or rolls[name].example
        return cls(
            None if rolls[name] is PublicNotationRoll else game, name, rolls[name], values, THROW in query
        )

    @property
    def controls(self) -> list[Control]:
        return controls(self.model, self.values, self.game.scene() if self.game else None)

    def word(self, outcome: str) -> str:
        return self.game.word(outcome) if self.game else _(WORDS[outcome])

    def tone(self, outcome: str) -> str:
        return (self.game.tones if self.game else TONES).get(outcome, "neutral")

    def answer(self) -> dict[str, Any]:
        """For reference/answer.html."""
        answer: dict[str, Any] = {}
        try:
            roll = self.model.checked(self.values)
            if isinstance(roll, NotationRoll):
                answer["reading"] = notation.read(notation.parse(roll.expression))
            result = Dice().throw(roll) if self.throws else None
            if result:
                answer["throw"] = {
                    "dice": result.dice,
                    "tone": self.tone(result.outcome),
                    "outcome": "" if result.outcome == "rolled" else self.word(result.outcome),
                    "value": value_name(roll, result.value) or None,
                }
            answer["chart"] = odds_chart(Outlook(roll), self.word, self.tone, result)
        except notation.TooHeavy as refusal:
            answer["no_odds"] = str(refusal)
        except notation.Fault as fault:
            answer["fault"] = fault
        except Refusal as refusal:
            answer["refusal"] = str(refusal)
        return answer
