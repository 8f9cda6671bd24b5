import argparse
import json
import re
from itertools import takewhile

from rules import notation
from rules.dice import Dice, TypedDice
from rules.errors import Refusal
from rules.outlook import value_name
from rules.rolls import Result
from rushlight.commands._rolling import add_roll_arguments, outcome_name, request

HELP = "Roll typed dice, or one of a game's rolls."
FACES = re.compile(r"(?:-?[0-9]{1,9}(?:[, ]+|$))+")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_roll_arguments(parser)
    parser.add_argument("--faces", nargs="+", metavar="N,N", help="what real dice showed, in order")


def run(args: argparse.Namespace) -> int:
    # argparse hands --faces every word after it, so those that are not numbers go back to the roll.
    given = args.faces or []
    faces = list(takewhile(FACES.fullmatch, given))
    if given and not faces:
        raise Refusal(f"--faces takes whole numbers, as in 3,5, not “{given[0]}”.")
    asked = request([*args.words, *given[len(faces) :]])
    dice = TypedDice(map(int, re.findall("-?[0-9]+", " ".join(faces)))) if faces else Dice()
    if typed := asked.expression:
        rolled = notation.roll(typed, dice)
        result, working = Result(rolled.outcome, rolled.total, rolled.dice), rolled.working
    else:
        result = dice.throw(asked.roll)
        working = ", ".join(
            f"{die.name}: {die.face}{'' if die.kept else ' (dropped)'}" for die in result.dice
        )
    dice.finish()

    if args.json:
        thrown = [
            {"die": die.name, "sides": die.sides, "face": die.face, "kept": die.kept} for die in result.dice
        ]
        print(
            json.dumps(
                {**asked.described(), "outcome": result.outcome, "value": result.value, "dice": thrown}
            )
        )
        return 0
    outcome = "" if result.outcome == "rolled" else outcome_name(result.outcome)
    verdict = ": ".join(filter(None, [outcome, value_name(asked.roll, result.value)]))
    print(*filter(None, [asked.heading, working, verdict]), sep="\n")
    return 0
