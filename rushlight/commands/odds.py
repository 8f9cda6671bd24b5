import argparse
import json
from typing import Any

from rules.outlook import Outlook, fine_percent
from rushlight.commands._rolling import add_roll_arguments, outcome_name, request

HELP = "Show the exact odds of typed dice, or of one of a game's rolls."
MOST_ROWS = 40
WIDEST_BAR = 40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_roll_arguments(parser)


def run(args: argparse.Namespace) -> int:
    asked = request(args.words)
    outlook = Outlook(asked.roll)
    if args.json:
        print(json.dumps({**asked.described(), **_data(outlook)}))
    else:
        heading = "\n".join(filter(None, [asked.heading, outlook.span]))
        print(*filter(None, [heading, _outcomes(outlook), _chart(outlook), outlook.cut_off]), sep="\n\n")
    return 0


def _data(outlook: Outlook) -> dict[str, Any]:
    amounts = outlook.mean is not None
    return {
        "outcomes": {outcome: str(chance) for outcome, chance in outlook.outcomes.items()},
        "odds": [[outcome, value, str(chance)] for outcome, value, chance in outlook.rows],
        "min": outlook.values[0] if amounts else None,
        "max": outlook.values[-1] if amounts and not outlook.cut_off else None,
        "mean": str(outlook.mean) if amounts else None,
        "cut_off": outlook.cut_off or None,
    }


def _outcomes(outlook: Outlook) -> str:
    if list(outlook.outcomes) == ["rolled"]:
        return ""
    width = max(len(outcome_name(outcome)) for outcome in outlook.outcomes)
    return "\n".join(
        f"{outcome_name(outcome):<{width}}  {fine_percent(chance):>6}"
        + (f"  {chance}" if chance.denominator < 10**9 else "")
        for outcome, chance in outlook.outcomes.items()
    )


def _chart(outlook: Outlook) -> str:
    bands = outlook.bands(MOST_ROWS)
    width, tallest = max(len(band.label) for band in bands), max(band.chance for band in bands)
    lines = []
    for band in bands:
        bar = "█" * round(WIDEST_BAR * band.chance / tallest)
        names = " / ".join(map(outcome_name, band.chances)) if len(outlook.outcomes) > 1 else ""
        lines.append(
            f"{band.label:>{width}}  {fine_percent(band.chance):>6}  {bar:<{WIDEST_BAR}}  {names}".rstrip()
        )
    return "\n".join(lines)
