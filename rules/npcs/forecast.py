"""How an NPC measures up to each member of a party. A game's `forecast.py` offers a `FORECASTER`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from random import Random
from typing import Any, NamedTuple

from rules.creation import finish
from rules.dice import Dice
from rules.npcs.duels import Duel
from rules.records import percent
from rules.registry import game_of, part_of
from rules.rolls import Odds
from rules.sheets import Character
from rules.translation import _, gettext_noop

SAMPLE_SIZE = 4
# By the party's average chance, from this figure upwards.
VERDICTS = (
    (Fraction(85, 100), gettext_noop("No real threat.")),
    (Fraction(60, 100), gettext_noop("The party has the upper hand.")),
    (Fraction(40, 100), gettext_noop("An even match.")),
    (Fraction(15, 100), gettext_noop("Dangerous to face alone.")),
    (Fraction(0), gettext_noop("Too much for any one of them.")),
)


class Bar(NamedTuple):
    """One roll, from the party member's side."""

    label: str
    good: Fraction
    even: Fraction = Fraction()
    damage: Fraction | None = None  # expected from one attack, misses included
    theirs: bool = False  # it is the NPC's attack, so `good` is the chance of coming to no harm

    @property
    def bad(self) -> Fraction:
        return 1 - self.good - self.even

    @property
    def hits(self) -> Fraction:
        return self.bad if self.theirs else self.good

    @property
    def mean_damage(self) -> float:
        return float(self.damage or 0)

    @property
    def slices(self) -> list[tuple[str, int, int]]:
        """Tone, start and width, out of 100."""
        good, even = round(100 * self.good), round(100 * (self.good + self.even))
        return [("good", 0, good), ("neutral", good, even - good), ("bad", even, 100 - even)]


class Outlook(NamedTuple):
    lead: Bar  # what the chart and the sentence go by
    bars: tuple[Bar, ...]
    duel: Duel | None = None


@dataclass(frozen=True, kw_only=True)
class Forecaster[S]:
    outlook: Callable[[S, S, Any], Outlook]  # from the member's sheet, the NPC's and the house rules
    assumes: Callable[[S, Any], str]  # from the NPC's sheet and the house rules
    aim: Callable[[S, Any], str]  # ends "the chance to ..."
    outcomes: tuple[str, str, str]  # names for good, even and bad
    down: Callable[[S], bool] = lambda sheet: False
    # From the NPC's sheet and the party's, where the average chance would mislead.
    verdict: Callable[[S, list[S]], str] = lambda npc, party: ""


@dataclass(frozen=True)
class Forecast:
    outlooks: tuple[tuple[Character[Any], Outlook], ...]
    down: tuple[Character[Any], ...]  # in no state to face anyone
    aim: str
    assumes: str
    outcomes: tuple[str, ...]  # the middle one is "" when nothing can end evenly
    verdict: str
    over: bool  # the NPC is already beaten

    @property
    def has_draws(self) -> bool:
        return any(outlook.lead.even for _who, outlook in self.outlooks)

    @property
    def sentence(self) -> str:
        if self.over:
            return _("Already out of the fight.")
        if not self.outlooks:
            return _("Nobody in the party is fit to face this NPC.")
        ranked = sorted(((outlook.lead.good, who.name) for who, outlook in self.outlooks), reverse=True)
        (high, best), (low, worst) = ranked[0], ranked[-1]
        mean = sum(chance for chance, _name in ranked) / len(ranked)
        verdict = self.verdict or _(next(words for least, words in VERDICTS if mean >= least))
        if len(ranked) == 1:
            detail = _("{best}’s chance to {aim} is {high}.")
        elif percent(high) == percent(low):
            detail = _("Everyone’s chance to {aim} is {high}.")
        else:
            detail = _("The chance to {aim} runs from {low} for {worst} to {high} for {best}.")
        figures = {"best": best, "worst": worst, "high": percent(high), "low": percent(low)}
        return f"{verdict} {detail.format(aim=self.aim, **figures)}"


def contest(label: str, odds: Odds) -> Bar:
    """A roll between two, whose value is the winner's index or None."""
    by_winner: Mapping[int | None, Fraction] = {winner: chance for (_outcome, winner), chance in odds.items()}
    return Bar(label, by_winner.get(0, Fraction()), by_winner.get(None, Fraction()))


def attack(label: str, damages: Iterable[tuple[int | None, Fraction]], theirs: bool = False) -> Bar:
    harmful = [(damage, chance) for damage, chance in damages if damage]
    hits = sum((chance for _damage, chance in harmful), Fraction())
    expected = sum((damage * chance for damage, chance in harmful), Fraction())
    return Bar(label, 1 - hits if theirs else hits, damage=expected, theirs=theirs)


def values(odds: Odds) -> list[tuple[int | None, Fraction]]:
    return [(value, chance) for (_outcome, value), chance in odds.items()]


def fought(duel: Duel, bars: Iterable[Bar]) -> Outlook:
    return Outlook(duel_bar(_("One-on-one"), duel), tuple(bars), duel)


def duel_bar(label: str, duel: Duel) -> Bar:
    return Bar(label, duel.win, 1 - duel.win - duel.lose)


def forecast(slug: str, npc: Any, party: Iterable[Character[Any]], options: Any) -> Forecast | None:
    """`npc` is the NPC's sheet. Gives None for a game with no forecast."""
    module = part_of(slug, "forecast")
    if not module:
        return None
    seer: Forecaster[Any] = module.FORECASTER
    members, over = list(party), seer.down(npc)
    fit = [] if over else [who for who in members if not seer.down(who.sheet)]
    outlooks = tuple((who, seer.outlook(who.sheet, npc, options)) for who in fit)
    good, even, bad = map(_, seer.outcomes)
    ties = any(bar.even for _who, outlook in outlooks for bar in (outlook.lead, *outlook.bars))
    return Forecast(
        outlooks=outlooks,
        down=tuple(who for who in members if seer.down(who.sheet)),
        aim=seer.aim(npc, options),
        assumes=seer.assumes(npc, options),
        outcomes=(good, even if ties else "", bad),
        verdict=seer.verdict(npc, [who.sheet for who in fit]),
        over=over,
    )


@cache
def sample_party(slug: str) -> tuple[Character[Any], ...]:
    """New characters made by the game's own steps, the same ones every time."""
    game, dice = game_of(slug), Dice(Random(1))
    names: dict[str, None] = {}
    while len(names) < SAMPLE_SIZE:
        names[game.pick_name(dice)] = None
    blanks = (Character(name, name, game.sheet()) for name in names)
    return tuple(Character(who.ref, who.name, finish(game.scene(dice, actor=who))[0]) for who in blanks)
