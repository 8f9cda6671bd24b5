"""Forecasts against seeded play through the games' real actions."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from random import Random
from statistics import fmean, pstdev

import pytest

from rules.aasb.sheet import Hunter
from rules.add.rolls import AttackRoll
from rules.add.sheet import Gear, Hero
from rules.dice import Dice
from rules.npcs import Order, generate, ladder_of, make
from rules.npcs.duels import settle
from rules.npcs.forecast import forecast, sample_party
from rules.performing import perform
from rules.records import Throw
from rules.registry import game_of
from rules.sheets import Character


class Bout:
    """A party member, "pc", and an "npc"."""

    def __init__(self, slug, pc, npc, **options):
        self.game, self.dice = game_of(slug), Dice(Random(5))
        self.options = self.game.options(**options)
        self.start = {"pc": Character("pc", "Pc", pc), "npc": Character("npc", "Npc", npc, npc=True)}
        self.outlook = forecast(slug, npc, [self.start["pc"]], self.options).outlooks[0][1]
        self.bars = {bar.label: bar for bar in self.outlook.bars}

    def __getitem__(self, ref):
        return self.cast[ref].sheet

    def do(self, who, name, **params):
        action = (self.game.all_actions if who else self.game.table_actions)[name].checked(params)
        parts = {"options": self.options, "actor": self.cast.get(who), "load_cast": self.cast.values}
        done = perform(action, self.game.scene(self.dice, narrating=True, **parts))
        self.cast |= {ref: replace(self.cast[ref], sheet=sheet) for ref, sheet in done.sheets.items()}
        self.done = done
        return [entry for entry in done.record.entries if isinstance(entry, Throw)]

    def repeat(self, times, play):
        results = []
        for _time in range(times):
            self.cast = dict(self.start)
            results.append(play())
        return results


def agrees(expected, results):
    """Within 3.5 standard errors."""
    assert pstdev(results) > 0, "choose a match whose result is in doubt"
    assert abs(fmean(results) - expected) < 3.5 * pstdev(results) / len(results) ** 0.5


def duel_agrees(bout, fights):
    agrees(bout.outlook.duel.win, [won for won, _rounds in fights])
    agrees(bout.outlook.duel.rounds, [rounds for _won, rounds in fights])


def pair(slug, rung, seed=3, **options):
    return Bout(slug, sample_party(slug)[0].sheet, make(slug, rung, Dice(Random(seed))).sheet, **options)


def test_aoad_contests():
    bout = pair("aoad", "moderate")
    rows = [{"who": who, "ability": "vigour"} for who in ("pc", "npc")]
    outcomes = bout.repeat(400, lambda: bout.do(None, "contest", contestants=rows)[0].outcome)
    agrees(bout.bars["Vigour"].good, [outcome == "won" for outcome in outcomes])
    agrees(bout.bars["Vigour"].bad, [outcome == "lost" for outcome in outcomes])


def test_aoad_conflict_to_the_first_injury():
    bout = pair("aoad", "moderate")

    def ability(who, pick):
        return pick(bout[who].abilities, key=lambda name: bout[who].ability(name).current)

    def fight():
        rounds = 0
        while not (bout["pc"].injuries or bout["npc"].injuries):
            rounds += 1
            rows = [{"who": who, "ability": ability(who, max)} for who in ("pc", "npc")]
            outcome = bout.do(None, "contest", contestants=rows, conflict=True)[0].outcome
            if outcome != "draw":
                winner, loser = ("pc", "npc") if outcome == "won" else ("npc", "pc")
                bout.do(winner, "strike", loser=loser, ability=ability(loser, min))
        return bool(bout["npc"].injuries), rounds

    duel_agrees(bout, bout.repeat(150, fight))


def take_turns(bout, order, strike, down):
    for rounds in range(1, 1000):
        for who, other in (order, order[::-1]):
            strike(who, other)
            if down(other):
                return who == "pc", rounds
    raise AssertionError("the fight never ended")


def fighter(strength, agility, bonus):
    sword = Gear(id="sword", name="Sword", kind="weapon", bonus=bonus)
    return Hero(strength=strength, resilience=3, agility=agility, items=(sword,))


@pytest.mark.parametrize(("agility", "order"), [(4, ("pc", "npc")), (5, ("npc", "pc"))])
def test_add_fight_to_a_knock_out(agility, order):
    bout = Bout("add", fighter(7, 4, "1d6").but(damage=2), fighter(6, agility, "2d6"))

    def strike(who, other):
        bout.do(who, "attack", target=other, weapon="sword")

    duel_agrees(bout, bout.repeat(200, lambda: take_turns(bout, order, strike, lambda who: bout[who].out)))


def test_add_attacks_both_ways():
    bout = Bout("add", fighter(7, 4, "+1").but(resilience=10), fighter(4, 2, "+2").but(resilience=10))
    for label, who, other in (("Attacking", "pc", "npc"), ("Being attacked", "npc", "pc")):

        def blow(who=who, other=other):
            bout.do(who, "attack", target=other, weapon="sword")
            return bout[other].damage

        damages, bar = bout.repeat(300, blow), bout.bars[label]
        agrees(bar.damage, damages)
        agrees(bar.bad if bar.theirs else bar.good, [damage > 0 for damage in damages])


def test_the_quick_count_of_blows_equals_the_plain_count_of_health():
    pc, npc = fighter(5, 4, "+2").but(resilience=1), fighter(3, 2, "1d6").but(resilience=2)

    @cache
    def odds(attacker, defender):
        return AttackRoll(attacker=attacker.attacking(), defender=defender.defending()).odds().items()

    def next_round(state):
        after = {}
        for (_outcome, dealt), first in odds(pc, npc):
            for (_outcome, taken), second in odds(npc, pc):
                own, theirs = state[0] - taken, state[1] - dealt
                result = True if theirs <= 0 else own > 0 and (own, theirs)
                after[result] = after.get(result, 0) + first * second
        return after

    assert Bout("add", pc, npc).outlook.duel == settle((pc.health, npc.health), next_round)


def test_aasb_opposed_saves_count_fatigue():
    bout = Bout("aasb", Hunter(dexterity=14, fatigue=5), Hunter(dexterity=12))
    rows = [{"who": who, "ability": "dexterity"} for who in ("pc", "npc")]

    def verdict():
        bout.do(None, "opposed", contestants=rows)
        winner = bout.done.record.entries[-1].args.get("who")
        return winner.who if winner else None

    winners = bout.repeat(400, verdict)
    agrees(bout.bars["Dexterity"].good, [winner == "pc" for winner in winners])
    agrees(bout.bars["Dexterity"].even, [winner is None for winner in winners])
    assert bout.outlook.duel is None


def test_aasb_fight_to_the_first_wound():
    bout = pair("aasb", "moderate", combat=True)

    def strike(who, other):
        bout.do(who, "attack", target=other)

    def down(who):
        return bout[who].wounds or not bout[who].score("strength")

    duel_agrees(bout, bout.repeat(300, lambda: take_turns(bout, ("pc", "npc"), strike, down)))


def test_a_fight_that_neither_can_win_has_no_length():
    armoured = Hunter(natural_armour=4)
    outlook = Bout("aasb", armoured, armoured, combat=True).outlook
    assert (outlook.duel.rounds, outlook.lead.even) == (None, 1)
    assert Bout("aasb", armoured, Hunter(), combat=True).outlook.duel.win == 1


def test_trilemma_escapes_with_and_without_an_edge():
    bout = pair("trilemma", "heroic")
    edge = bout.start["pc"].sheet.edges[0].id
    for label, spent in (("Outmatched, with no Edge", ""), ("Spending a point", edge)):

        def escapes(spent=spent):
            bout.do("npc", "press", target="pc")
            return bout.do("pc", "test", edge=spent)[0].outcome == "escape"

        agrees(bout.bars[label].good, bout.repeat(250, escapes))


def test_trilemma_offers_no_point_that_is_already_spent():
    pc = sample_party("trilemma")[0].sheet
    spent = pc.but(edges=[edge.but(spent=edge.points) for edge in pc.edges])
    assert "Spending a point" not in Bout("trilemma", spent, pc).bars


def test_adventure_checks_and_attacks():
    bout = pair("adventure", "troublesome")
    checks = bout.repeat(300, lambda: bout.do("pc", "check", rival="npc")[0].outcome == "success")
    agrees(bout.bars["Sneaking past"].good, checks)
    agrees(
        bout.bars["Being attacked"].damage,
        bout.repeat(300, lambda: bout.do("npc", "unarmed", target="pc")[0].value),
    )


@pytest.mark.parametrize("slug", ["aoad", "add", "aasb", "trilemma", "adventure"])
def test_the_top_of_each_ladder_is_harder_than_its_foot(slug):
    def chance(rung):
        npc = make(slug, rung.key, Dice(Random(1)))
        found = forecast(slug, npc.sheet, sample_party(slug), game_of(slug).options())
        assert all(
            isinstance(bar.good, Fraction) and bar.bad >= 0
            for _who, each in found.outlooks
            for bar in each.bars
        )
        return sum(outlook.lead.good for _who, outlook in found.outlooks)

    rungs = ladder_of(slug).rungs
    assert chance(rungs[0]) > chance(rungs[-1])


def test_a_boss_is_judged_by_its_toughest_standing_part():
    (boss,) = generate("add", Order(rung="moderate", boss=True), Dice(Random(1)))
    outlook = Bout("add", fighter(7, 4, "1d6"), boss.sheet).outlook
    duels = [bar.good for bar in outlook.bars if bar.label.endswith("One-on-one")]
    assert len(duels) == 3
    assert outlook.lead.good == min(duels)


def test_the_sentence_names_the_best_and_worst_placed_and_leaves_out_the_fallen():
    sheets = {"Ash": fighter(9, 9, "2d6"), "Bo": fighter(2, 1, "+1"), "Cy": Hero(damage=30)}
    party = [Character(name, name, sheet) for name, sheet in sheets.items()]
    found = forecast("add", fighter(5, 3, "+2"), party, game_of("add").options())
    assert found.sentence.startswith("An even match. The chance to win a one-on-one runs from")
    assert found.sentence.index("for Bo") < found.sentence.index("for Ash")
    assert [who.name for who in found.down] == ["Cy"]
