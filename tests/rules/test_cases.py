import json
from fractions import Fraction
from pathlib import Path

import pytest

from rules import odds, resolve


def cases(name):
    return json.loads((Path(__file__).parents[1] / "cases" / f"{name}.json").read_text(encoding="utf-8"))


def named(case):
    return f"{case['system']}-{case['roll']}"


@pytest.mark.parametrize("case", cases("rolls"), ids=named)
def test_roll(case):
    result = resolve(case["system"], case["roll"], case["params"], case["faces"])
    assert (result.outcome, result.value) == (case["outcome"], case["value"])
    assert [die.face for die in result.dice] == case["faces"]


@pytest.mark.parametrize("case", cases("odds"), ids=named)
def test_odds(case):
    expected = {(outcome, value): Fraction(chance) for outcome, value, chance in case["odds"]}
    assert odds(case["system"], case["roll"], case["params"]) == expected


@pytest.mark.parametrize(
    "case", [c for c in cases("notation") if "error" not in c], ids=lambda c: c["expression"]
)
def test_typed_dice(case):
    params = {"expression": case["expression"]}
    found = odds("dice", "notation", params)
    totals = [total for _outcome, total in found]
    assert min(totals) == case["min"] <= resolve("dice", "notation", params).value
    if "max" in case:
        assert max(totals) == case["max"]
        assert sum(found.values()) == 1
        assert sum(total * chance for (_outcome, total), chance in found.items()) == Fraction(case["mean"])
    else:
        assert "cut off" in found.note
    succeeding = sum(chance for (outcome, _total), chance in found.items() if outcome == "success")
    assert succeeding == Fraction(case.get("success", 0))


@pytest.mark.parametrize(
    "case", [c for c in cases("notation") if "error" in c], ids=lambda c: c["expression"]
)
@pytest.mark.parametrize("entry", [resolve, odds])
def test_bad_typed_dice(entry, case):
    with pytest.raises(ValueError, match=r"At character \d+|nothing to roll"):
        entry("dice", "notation", {"expression": case["expression"]})
