import random
from fractions import Fraction

import icepool
import pytest

from rules import notation
from rules.dice import TypedDice
from rules.enumeration import chances
from rules.errors import NeedDie
from rules.notation import Fault, TooHeavy, distribution, parse


def total_of(dice, expression):
    return notation.roll(expression, dice).total


def some_dice(chance):
    group = f"{chance.randint(1, 3)}d{chance.choice('234F')}"
    modifiers = ["r1", "ro>1", "kh", "kl2", "dh", "dl", "cs>=2", "cs<2"]
    return group + "".join(chance.sample(modifiers, chance.randrange(3)))


def some_expression(chance):
    pattern = chance.choice(["@", "@+@", "@-@", "@*@", "(@-3)/d3", "{@,@,2}kh2", "{@,d3,d3}dldh", "-@ adv"])
    return "".join(some_dice(chance) if piece == "@" else piece for piece in pattern)


def test_odds_match_every_way_the_dice_can_fall():
    chance, checked = random.Random(7), 0
    while checked < 120:
        try:
            expression = parse(some_expression(chance))
        except Fault:
            continue
        if distribution(expression).out_of < 1500:
            assert distribution(expression).chances == chances(total_of, expression), expression
            checked += 1


def followed(expression, faces=(), chance=Fraction(1)):
    """Each total that seven throws or fewer can give, with its chance."""
    try:
        yield total_of(TypedDice(faces), expression), chance
    except NeedDie as need:
        for face in range(need.lowest, need.lowest + need.sides) if len(faces) < 7 else ():
            yield from followed(expression, (*faces, face), chance / need.sides)


@pytest.mark.parametrize(
    "text",
    ["2d4!", "2d4!1", "2d4!!kl1", "2d4!kh2", "2d4!dl1", "2d4!cs>2", "2d4!!cs>4", "d4r1!", "2d4rr1kh", "2dF!"],
)
def test_endless_odds_match_the_rolls_that_end_soon(text):
    rolls = list(followed(parse(text)))
    unfinished = 1 - sum(chance for _total, chance in rolls)
    found = distribution(parse(text)).chances
    assert unfinished < 0.01
    assert {total for total, _chance in rolls} <= set(found)
    for total, chance in found.items():
        assert 0 <= chance - sum(each for rolled, each in rolls if rolled == total) <= unfinished


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("30d12", lambda: 30 @ icepool.d12),
        ("12d10kh5", lambda: icepool.d10.highest(12, 5)),
        ("9d8dh3dl2", lambda: icepool.d8.pool(9)[2:6].sum()),
        ("{d6,d6,d8,d12,d20}kl3", lambda: icepool.lowest(*map(icepool.d, (6, 6, 8, 12, 20)), keep=3)),
    ],
)
def test_odds_too_large_to_enumerate_match_icepool(text, expected):
    die = expected()
    assert distribution(parse(text)).chances == {total: die.probability(total) for total in die}


def test_exploding_odds_say_where_they_stop():
    spread = distribution(parse("d6!"))
    assert (spread.explosions, spread.left_out, spread.max) == (7, Fraction(1, 6**8), 47)
    assert "cut off after 7 explosions" in spread.cut_off


def test_heavy_odds_are_refused_but_the_roll_works():
    expression = parse("100d1000")
    with pytest.raises(TooHeavy, match="can still be rolled"):
        distribution(expression)
    assert len(notation.roll(expression).dice) == 100
