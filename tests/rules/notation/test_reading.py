import random
from contextlib import suppress

import pytest

from rules import notation, resolve
from rules.dice import Dice, TypedDice
from rules.errors import NeedDie, Refusal
from rules.notation import Fault, TooHeavy, find_dice, parse


@pytest.mark.parametrize(
    ("typed", "meant", "label"),
    [
        ("4D6 K3", "4d6kh3", ""),
        ("3d6dh", "3d6dh1", ""),
        ("d20+1 adv", "2d20kh1 + 1", ""),
        ("d20 <= 12 adv", "2d20kl1 <= 12", ""),
        ("d20 dis < 12", "2d20kh1 < 12", ""),
        ("d4+d20 advantage on stealth", "1d4 + 2d20kh1", "on stealth"),
        ("d20+5 stealth adv", "2d20kh1 + 5", "stealth"),
        ("d20 press the advantage", "1d20", "press the advantage"),
        ("d20+3 attack with advantage", "2d20kh1 + 3", "attack"),
        ("d20 disadv", "2d20kl1", ""),
        ("d20 (adv)", "2d20kh1", ""),
        ("[[/r 2d6[fire]]]", "2d6 [fire]", ""),
        ("`2d6`", "2d6", ""),
        ("d20 adv dis", "1d20", ""),
        ("d4adv + d20", "2d4kh1 + 1d20", ""),
        ("10 - d6 adv", "10 − 2d6kl1", ""),
        ("3d6<10 adv", "4d6dh1 < 10", ""),
        ("3d6!>4", "3d6!>4", ""),
        ("3d6! > 4", "3d6! > 4", ""),
        ("2d6r<3 >= 7", "2d6ro<3 >= 7", ""),
        ("2d6 xp", "2d6", "xp"),
        ("2d6 rats (big ones)", "2d6", "rats (big ones)"),
        ("d8 disarm", "1d8", "disarm"),
        ("d8 [1d4 adv #2] bite # then 2d6", "1d8 [1d4 adv #2]", "bite then 2d6"),
        ("d20 ≥ 15 [climb]", "1d20 >= 15", "climb"),
    ],
)
def test_how_it_is_read(typed, meant, label):
    expression = parse(typed)
    assert (notation.written(expression), expression.label) == (meant, label)


def test_the_reading_spells_out_each_modifier():
    assert notation.read(parse("4d6rr1k3+2>=15")) == (
        "4d6 (reroll 1 until clear, keep the highest 3) + 2, succeeding on 15 or more"
    )


def test_only_gmroll_is_secret():
    assert [parse(text).secret for text in ("/gmroll d6", "/r d6", "d6")] == [True, False, False]


@pytest.mark.parametrize(
    ("typed", "blamed", "cause"),
    [
        ("1d6 1d20", "1d20", "missing"),
        ("8d6 d4", "d4", "missing"),
        ("/r d20 attack +5", "+5", "looks like dice"),
        ("d8 fire 2d6", "2d6", "looks like dice"),
        ("4d6 stats kh3", "kh3", "looks like dice"),
        ("4d6 drop lowest", "drop lowest", "4d6dl"),
        ("6#4d6kh3", "#", "does not repeat"),
        ("d20+dex", "dex", "makes no sense"),
        ("4d6kj3", "j3", "makes no sense"),
        ("2d6*1.5", ".", "whole numbers"),
        ("2d", "d", "number of sides"),
        ("4d6cs", "cs", "needs a target"),
        ("2d6)", ")", "no bracket to close"),
        ("d6[fire", "[", "never closed"),
        ("d6/(d4-1)", "(d4-1)", "might divide by zero"),
        ("3d6!>=15", "!>=15", "No face"),
        ("d6!rr<6", "rr<6", "never end"),
        ("2d6d2", "d2", "leave none"),
        ("60d6+41d6", "41d6", "Too many dice"),
        ("d1001", "1001", "Too many sides"),
        ("100d1000!>1", "100d1000!>1", "1,000 throws"),
        ("2d20kh1 adv", "2d20kh1", "already keeps"),
        ("5 adv", "adv", "need dice"),
        ("{4d6}kh1", "{4d6}kh1", "two or more"),
        ("999999999*999999999", "999999999*999999999", "could pass"),
        ("(" * 21 + "1" + ")" * 21, "(", "20 deep"),
        ("1" + "+1" * 100, "1", "200 characters"),
        ("d6\0", "�", "unreadable"),
    ],
)
def test_a_fault_points_at_its_cause(typed, blamed, cause):
    with pytest.raises(Fault, match=cause) as fault:
        parse(typed)
    assert fault.value.blamed == blamed


@pytest.mark.parametrize(
    ("typed", "faces", "total", "working"),
    [
        ("4d6kh3+1", [2, 6, 1, 5], 14, "[2, 6, (1), 5] + 1"),
        ("2d6!", [6, 6, 1, 3], 16, "[6!, 6!, 1, 3]"),
        ("2d6!!kl1", [6, 1, 3], 3, "[(6!+1), 3]"),
        ("2d6r1", [1, 1, 4], 5, "[(1), 1, 4]"),
        ("d6rr<3", [1, 2, 3], 3, "[(1), (2), 3]"),
        ("3d10cs>=6", [6, 5, 10], 2, "[6✓, 5, 10✓]"),
        ("{2d6,d8}kh1", [3, 4, 6], 7, "{[3, 4], ([6])}"),
        ("d66", [4, 1], 41, "[41]"),
        ("-d6/2+2dF", [3, -1, 0], -3, "−[3] / 2 + [-1, 0]"),
    ],
)
def test_rolling_with_real_dice(typed, faces, total, working):
    rolled = notation.roll(parse(typed), TypedDice(faces))
    assert (rolled.total, rolled.working, len(rolled.dice)) == (total, working, len(faces))


def test_rerolled_and_dropped_dice_are_marked():
    result = resolve("dice", "notation", {"expression": "3d6r1kh2 > 9"}, [1, 5, 2, 4])
    assert (result.outcome, [die.kept for die in result.dice]) == ("failure", [False, True, False, True])


def test_real_dice_are_asked_for_an_explosion():
    with pytest.raises(NeedDie) as need:
        resolve("dice", "notation", {"expression": "d8!"}, [8])
    assert (need.value.sides, need.value.why) == (8, "Explosion")


def test_dice_that_never_stop_are_stopped():
    with pytest.raises(Refusal, match="still going"):
        resolve("dice", "notation", {"expression": "d6!"}, [6] * 20_001)


def test_dice_are_found_in_running_text():
    text = "R2D2 meets 2d6 wolves - 1d4+1 cubs, 0d6 ghosts and 1d6 x 1,000gp. Roll d20! Heal 1d6/day."
    assert [text[each.start : each.end] for each in find_dice(text)] == [
        "2d6",
        "1d4+1",
        "1d6 x 1,000",
        "d20",
        "1d6",
    ]


def test_any_text_gives_a_result_or_a_refusal():
    pieces = [*"d6d6d6+-*/x(){},[]#!<>=% 0123 kr", "2d6", "d20", "4dF", "kh", "dl", "rr", "cs", " adv", "dis"]
    pieces += ["/r ", " orc", "٣", "²", "İ", "ſ", "\u212a", "−", "\n", "\ud800", "🎲", "999", "d66"]
    chance, rolled = random.Random(1), 0
    for _try in range(4000):
        text = chance.choice(["", "d6", "3d8", "{d4,2d6}"]) + "".join(
            chance.choices(pieces, k=chance.randrange(7))
        )
        try:
            expression = parse(text)
        except Fault as fault:
            assert 0 <= fault.start <= fault.end <= len(text), text  # noqa: PT017
            continue
        total = notation.roll(expression, Dice(chance)).total
        assert parse(notation.written(expression)).root == expression.root, text
        with suppress(TooHeavy):
            spread = notation.distribution(expression, steps=5000)
            assert total in spread.ways or spread.cut_off, text
        rolled += 1
    assert rolled > 500
