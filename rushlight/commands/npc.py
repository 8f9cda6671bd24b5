"""Make NPCs from a game's difficulty ladder, with no database."""

import argparse
import json
from random import Random
from typing import Any

from rules.dice import Dice
from rules.npcs import Ladder, Npc, Order, generate
from rules.npcs.generating import required_ladder
from rules.npcs.persona import KINDS, SETTINGS
from rules.registry import GAMES

HELP = "Make NPCs of a chosen difficulty."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("difficulty", metavar="DIFFICULTY", help="a rung of its ladder, such as troublesome")
    parser.add_argument("--count", type=int, default=1, metavar="N", help="how many (default 1)")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same NPCs")
    parser.add_argument("--json", action="store_true", help="print a JSON list")
    parser.add_argument("--kind", choices=KINDS, help="default: a mixture")
    parser.add_argument("--setting", choices=SETTINGS, help="default: one at random")
    parser.add_argument("--boss", action="store_true", help="with parts, in a game that has bosses")


def _as_json(ladder: Ladder[Any], npc: Npc[Any]) -> dict[str, Any]:
    return {
        "name": npc.name,
        "difficulty": ladder.match(npc.sheet).rung.key,
        **npc.persona.model_dump(exclude={"concept"}),
        **ladder.facts(npc.sheet),
    }


def _as_text(ladder: Ladder[Any], npc: Npc[Any]) -> str:
    persona = npc.persona
    lines = [("Look", persona.look), ("Wants", persona.want), ("Manner", persona.manner)]
    lines += [(entry.label, entry.text) for entry in ladder.block(npc.sheet) if entry.text]
    width = max(len(label) for label, _text in lines)
    heading = f"{npc.name}: {persona.role} ({ladder.match(npc.sheet).label})"
    return "\n".join([heading, *(f"  {label:<{width}}  {text}" for label, text in lines)])


def run(args: argparse.Namespace) -> int:
    ladder = required_ladder(args.game)
    asked = {name: getattr(args, name) for name in ("kind", "setting", "count", "boss")}
    order = Order.checked({"rung": args.difficulty, **asked})
    npcs = generate(args.game, order, Dice(None if args.seed is None else Random(args.seed)))
    if args.json:
        print(json.dumps([_as_json(ladder, npc) for npc in npcs], indent=2))
    else:
        print("\n\n".join(_as_text(ladder, npc) for npc in npcs))
    return 0
