import json
import random
from fractions import Fraction

import pytest

from rules.dice import Dice, TypedDice
from rules.errors import Refusal
from rules.tables.calls import Shelf
from rules.tables.chances import chances, faults, renumbered
from rules.tables.editing import as_lines, edited
from rules.tables.reading import read_text
from rules.tables.rolling import expand, land, neighbours, roll_table, total_of, unrolled
from rules.tables.table import Row, Table
from rushlight.cli import main


def table(dice, *rows, name="Test"):
    return Table(name=name, dice=dice, rows=[Row(low=low, high=high, text=text) for low, high, text in rows])


def one_row(name, text):
    return table("1d1", (1, 1, text), name=name)


def shelf(*tables):
    return {each.name: each for each in tables}


def spans(mended):
    return mended.dice, [(row.low, row.high) for row in mended.rows]


FAULTY = table("1d6", (1, 3, "Ash"), (3, 4, "Bog"), (4, 4, "Cave"), (6, 6, "Dell"), (7, 7, "Elm"))
CURVE = table("2d6", (2, 2, "Ash"), (3, 6, "Bog"), (7, 7, "Cave"), (8, 12, "Dell"))


def test_chances_follow_the_curve():
    assert chances(CURVE) == [Fraction(ways, 36) for ways in (1, 14, 6, 15)]
    assert chances(table("d66", (11, 26, "Ash"), (31, 66, "Bog"))) == [Fraction(1, 3), Fraction(2, 3)]
    assert chances(table("4dF", (-4, -4, "Ash"), (-3, 4, "Bog")))[0] == Fraction(1, 81)


def test_the_first_row_wins_and_a_gap_is_rolled_again():
    assert chances(FAULTY) == [Fraction(fifths, 5) for fifths in (3, 1, 0, 1, 0)]
    assert roll_table(FAULTY, dice := TypedDice([5, 3])).text == "Ash"
    assert [die.kept for die in dice.rolled] == [False, True]


def test_faults_point_at_their_rows():
    assert list(faults(FAULTY)) == [
        (None, "No row has 5, so that is rolled again."),
        (1, "Row 2 overlaps an earlier row, which wins on 3."),
        (2, "Row 3 never comes up: an earlier row has 4."),
        (4, "Row 5 never comes up: 1d6 cannot roll 7."),
    ]


def test_renumbering_keeps_the_dice_of_ranges_and_recuts_those_of_a_list():
    assert spans(renumbered(table("1d100", (1, 60, "a"), (60, 88, "b"), (91, 100, "c")))) == (
        "1d100",
        [(1, 60), (61, 88), (89, 100)],
    )
    assert spans(renumbered(table("1d2", (1, 1, "a"), (1, 1, "b"), (2, 2, "c")))) == (
        "1d3",
        [(1, 1), (2, 2), (3, 3)],
    )
    assert renumbered(CURVE) == CURVE


def test_a_table_of_gaps_still_ends():
    assert land(table("1d10000", (77, 77, "Ash")), Dice(random.Random(1))).total == 77
    with pytest.raises(Refusal, match="No row"):
        land(table("1d6", (7, 7, "Ash")), Dice())


def test_a_die_can_be_moved_and_the_rows_around_seen():
    assert [die.face for die in land(CURVE, TypedDice([3, 4])).dice] == [3, 4]
    assert total_of(CURVE, [3, 5]) == 8
    assert total_of(table("d666", (111, 666, "Ash")), [3, 5, 1]) == 351
    assert [row.text for row in neighbours(CURVE, 7, reach=1)] == ["Bog", "Cave", "Dell"]


def test_dice_in_a_row_are_rolled_unless_in_backticks():
    text = "2d6 wolves, `dice: 1d4*10` coins and a `d8` sword"
    assert expand(text, TypedDice([3, 4, 2])) == "7 wolves, 20 coins and a d8 sword"


def test_calls_by_name_and_by_obsidian_block():
    note = (
        "|dice: 1d1|Met|\n|-|-|\n|1|`dice: 2[[Note#^folk]]\\|Job` with [[trees]] and [[Nobody|a friend]]|\n\n"
        "|d2|Name|Job|\n|-|-|-|\n|1|Al|cook|\n|2|Bo|smith|\n\n^folk\n\n## Trees\n- d4 yews\n- oaks"
    )
    tables = read_text(note).tables
    outcome = roll_table(tables[0], TypedDice([1, 2, 1, 1, 3]), shelf(*tables))
    assert outcome.text == "smith, cook with 3 yews and a friend"


def test_a_loop_is_refused_by_name_before_any_die_is_rolled():
    tables = shelf(one_row("Road", "[[Inn]]"), one_row("Inn", "[[Cellar]]"), one_row("Cellar", "[[Inn]]"))
    with pytest.raises(Refusal, match="Inn → Cellar → Inn"):
        roll_table(tables["Road"], TypedDice([]), tables)


def test_hidden_tables_answer_calls_but_are_never_named():
    road = one_row("Road", "A [[Traitors]]")
    tables = Shelf(shelf(road), hidden=[one_row("Traitors", "monk")])
    assert list(tables) == ["Road"]
    assert roll_table(road, Dice(), tables).text == "A monk"
    assert unrolled(road.rows[0].text, tables) == "A [another table]"


def test_calls_that_multiply_are_stopped():
    tables = shelf(*(one_row(f"T{depth}", f"[[T{depth + 1}]]" * 5) for depth in range(30)))
    with pytest.raises(Refusal, match="100 times"):
        roll_table(tables["T0"], Dice(), tables)


def test_the_command_rolls_or_prints_json_with_warnings_apart(tmp_path, capsys):
    (file := tmp_path / "Woods.txt").write_text("1. Ash\n3. Ash")
    assert main(["table", str(file), "--json"]) == 0
    out, err = capsys.readouterr()
    rows = [{"low": number, "high": number, "text": "Ash"} for number in (1, 3)]
    assert json.loads(out) == [{"name": "Woods", "dice": "1d3", "rows": rows}]
    assert "No row has 2" in err
    assert main(["table", str(file)]) == 0
    assert capsys.readouterr().out.endswith(": Ash\n")
    assert main(["table", str(tmp_path / "none")]) == 1


def test_editing_gives_back_what_it_showed():
    odd = table("4dF", (-4, -2, "3: a *b*"), (-2, 0, "12"), (2, 4, ""))
    assert edited(odd, odd.name, odd.dice, as_lines(odd)) == odd


def test_edited_rows_take_weights_or_follow_on():
    assert spans(edited(CURVE, "A", "", "x3: Ash\n3 buns")) == ("1d4", [(1, 3), (4, 4)])
    assert spans(edited(CURVE, "A", "d4", "1-3: Ash\nBog")) == ("1d4", [(1, 3), (4, 4)])
