"""What `roll` and `odds` share: reading a roll from the command line."""

import argparse
import re
from typing import Any, NamedTuple

from rules import notation
from rules.errors import Refusal
from rules.notation.rolls import NotationRoll
from rules.parameters import from_json, parameters
from rules.registry import GAMES, TYPED_DICE, rolls_of
from rules.rolls import Roll

EXAMPLES = """examples:
  %(prog)s 4d6kh3
  %(prog)s "3d6 < 10"
  %(prog)s aoad ability die=8 advantage
  %(prog)s aoad contest contestants.1.die=8 contestants.2.die=6
  %(prog)s add attack attacker.stat=6 attacker.gear=1d6,+2 defender.stat=4
"""


class Request(NamedTuple):
    system: str
    name: str
    roll: Roll

    @property
    def expression(self) -> notation.Expression | None:
        return notation.parse(self.roll.expression) if isinstance(self.roll, NotationRoll) else None

    @property
    def heading(self) -> str:
        if typed := self.expression:
            return notation.read(typed) + (f"  # {typed.label}" if typed.label else "")
        return self.roll.label

    def described(self) -> dict[str, Any]:
        about = {"system": self.system, "roll": self.name, "params": self.roll.stored()}
        if typed := self.expression:
            return {**about, "read_as": notation.read(typed), "label": typed.label}
        return about


def add_roll_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words",
        nargs="*",
        metavar="WORD",
        help=f"typed dice; or a game ({', '.join(GAMES)}), one of its rolls, "
        "and NAME=VALUE or FLAG for each parameter",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.epilog, parser.formatter_class = EXAMPLES, argparse.RawDescriptionHelpFormatter
    # Dice such as -1d4+6 are not options. argparse has no public way to be told so.
    parser._negative_number_matcher = re.compile(r"-[0-9(d{]")


def request(words: list[str]) -> Request:
    if not words or words[0] not in (*GAMES, TYPED_DICE):
        return _typed(" ".join(words))
    system, name, *rest = [*words, ""] if len(words) == 1 else words
    rolls = rolls_of(system)
    if name not in rolls:
        raise Refusal(f"Name one of the rolls of {system}: {', '.join(rolls)}.")
    if len(rest) == 1 and rest[0].startswith("{"):
        given = from_json(rest[0])
    else:
        pairs = [word.partition("=") for word in rest]
        given = parameters(rolls[name], [(key, text if sign else "true") for key, sign, text in pairs])
    try:
        return Request(system, name, rolls[name].checked(given))
    except Refusal as refusal:
        known = ", ".join(rolls[name].model_fields) or "no parameters"
        raise Refusal(f"{refusal} ({system} {name} takes {known}.)") from None


def _typed(text: str) -> Request:
    try:
        notation.parse(text)
    except notation.Fault as fault:
        if word := re.match(r"(?!adv|dis|df)[a-z]{2,}", text, re.I):
            raise Refusal(
                f"“{word[0]}” is neither dice nor a game. The games are: {', '.join(GAMES)}."
            ) from None
        shown = re.sub(r"\s", " ", fault.before + fault.blamed + fault.after)
        pointer = f"\n  {shown}\n  {' ' * fault.start}{'^' * len(fault.blamed)}" if text.strip() else ""
        raise Refusal(f"{fault.cause}{pointer}") from None
    return Request(TYPED_DICE, "notation", NotationRoll(expression=text))


def outcome_name(outcome: str) -> str:
    return outcome.replace("_", ", ").capitalize()
