import io
import json
import subprocess
import sys

import pytest

from rushlight.cli import main


@pytest.fixture
def run(capsys):
    def run(line):
        status = main(line.split())
        printed = capsys.readouterr()
        assert bool(status) == bool(printed.err)
        return printed.err or (json.loads(printed.out) if "--json" in line else printed.out)

    return run


def test_typed_dice_need_no_quotes(run):
    assert run("roll 4d6kh3 + 2 fire bolt --faces 6 4 1 2").splitlines() == [
        "4d6 (keep the highest 3) + 2  # fire bolt",
        "[6, 4, (1), 2] + 2",
        "14",
    ]


@pytest.mark.parametrize(
    ("line", "outcome", "value"),
    [
        ("-1", "rolled", -1),
        ("-1d4+1 --faces 3", "rolled", -2),
        ("2dF --faces -1,-1", "rolled", -2),
        ("--faces 3,5 aoad ability die=d8 advantage", "success", 5),
        ("aoad ability die=8 advantage=false --faces 8", "critical", 8),
        ('aoad ability {"die":4} --faces 1', "hijinx", 1),
        ("aoad contest contestants.2.die=6 contestants.1.die=8 --faces 7 6", "won", 0),
        ('aoad contest contestants=[{"die":8},{"die":8}] --faces 2 2', "draw", None),
        ("add attack attacker.stat=6 attacker.gear=1d6,+2 defender.stat=4 --faces 3,4,9", "hit", 9),
        ("dice notation expression=3d6<10 --faces 1,2,3", "success", 6),
    ],
)
def test_roll_as_json(run, line, outcome, value):
    result = run(f"roll --json {line}")
    assert (result["outcome"], result["value"]) == (outcome, value)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("roll", "nothing to roll"),
        ("roll 1d6 1d20", "\n  1d6 1d20\n      ^^^^"),
        ("roll chess", "neither dice nor a game"),
        ("odds aoad", "ability, contest, damage"),
        ("roll aoad ability die=8 luck", "no such parameter"),
        ("roll aoad ability die=8 die=6", "give it once"),
        ("roll aoad contest contestants=2", "contestants.1.die"),
        ("roll aoad contest contestants=[", "not valid JSON"),
        ("roll d6 --faces 7", "cannot show 7"),
        ("roll d6 --faces 1,2", "Too many faces"),
        ("roll d6 --faces six", "whole numbers"),
    ],
)
def test_mistakes_are_named(run, line, message):
    assert message in run(line)


def test_odds_as_text_and_json(run):
    assert "Success   37.5%  3/8" in run("odds 3d6<10")
    assert "cut off after" in run("odds d6!")
    assert len(run("odds 100d6").splitlines()) < 50
    found = run("odds --json d2")
    assert (found["odds"], found["mean"]) == ([["rolled", 1, "1/2"], ["rolled", 2, "1/2"]], "3/2")


def test_neither_command_loads_django():
    script = "from rushlight.cli import main; main(['roll', 'd6']); main(['odds', 'd6']); import sys;"
    subprocess.run([sys.executable, "-c", f"{script} assert 'django' not in sys.modules"], check=True)


def test_a_chart_can_be_piped_in_an_encoding_that_lacks_its_bars(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert main(["odds", "d2"]) == 0
    assert b"50%" in sys.stdout.buffer.getvalue()
