"""Tables as people paste and save them. Each table is written here as "dice: numbers=text; ..."."""
# ruff: noqa: E501

import datetime
import io
import json
import random
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from rules.dice import Dice
from rules.errors import Refusal
from rules.tables.chances import chances, faults, renumbered
from rules.tables.reading import MOST_BYTES, read_file, read_text
from rules.tables.rolling import roll_table

CASES = Path(__file__).parents[1] / "cases" / "tables"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


def brief(reading):
    return [
        f"{table.dice}: " + "; ".join(f"{row.numbers}={row.text}" for row in table.rows).replace("–", "-")
        for table in reading.tables
    ]


def names(text, filename=""):
    return [table.name for table in read_text(text, filename).tables]


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_cases_in_each_encoding(name, encoding):
    data = (CASES / name).read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding)
    reading = read_file(data, name)
    assert [table.model_dump(mode="json", include={"dice", "rows"}) for table in reading.tables] == EXPECTED[
        name
    ]
    assert reading.warnings == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("word", ["café", "cafés", "Bär", "¿Niño?", "½ loaf…", "£5", "a’b", "Größe"])
def test_short_western_files_keep_their_accents(word, encoding):
    assert brief(read_file(f"• {word}\n• b".encode(encoding), "a.txt")) == [f"1d2: 1={word}; 2=b"]


def test_utf8_is_never_taken_for_a_code_page():
    assert (
        read_file("1 A cart, its 堡超粳冠\n2 Geese".encode(), "a.txt")
        .tables[0]
        .rows[0]
        .text.endswith("堡超粳冠")
    )


ABC = "1d3: 1=Ash; 2=Bog; 3=Cave"
FOUR = "1d4: 1=Ash; 2=Bog; 3=Cave; 4=Dell"
XY = "1d2: 1=Yew; 2=Oak"
PASTES = {
    "bullets": ("Some words first.\n\n- Ash\n* Bog\n• Cave", ABC),
    "wrapped bullets": ("- Ash\n  tree\n- 2 bogs", "1d2: 1=Ash tree; 2=2 bogs"),
    "bulleted ranges": ("- **1-2:** Ash\n- **3:** Bog", "1d3: 1-2=Ash; 3=Bog"),
    "word list": ("1.\tAsh\n2.\tBog\n3.\tCave", ABC),
    "word bullets": ("•\tAsh\n•\tBog\n•\tCave", ABC),
    "brackets": ("(1) Ash\n(2) Bog\n(3) Cave", ABC),
    "no space": ("1.Ash\n2.Bog\n3.Cave", ABC),
    "all ones": ("1. Ash\n1. Bog\n1. Cave", ABC),
    "dashes": ("1 - Ash\n2 - 3 bogs\n3 - Cave", "1d3: 1=Ash; 2=3 bogs; 3=Cave"),
    "dash and dice": ("1 - 2d6 owls\n2 - Bog", "1d2: 1=2d6 owls; 2=Bog"),
    "spaced ranges": ("1 - 2 Ash\n3 - 5 Bog\n6 Cave", "1d6: 1-2=Ash; 3-5=Bog; 6=Cave"),
    "quantities": ("10 torches\n3 buns\n50 ft rope", "1d3: 1=10 torches; 2=3 buns; 3=50 ft rope"),
    "a run of quantities": ("3 buns\n1 hat\n4 pins\n2 eggs", "1d4: 1=3 buns; 2=1 hat; 3=4 pins; 4=2 eggs"),
    "some quantities": ("Rope\n2 buns\n3 eggs\nBoot", "1d4: 1=Rope; 2=2 buns; 3=3 eggs; 4=Boot"),
    "dice rows": ("2d6 wolves\nd4 bears\n\nd2 owls\nAsh\nBog", "1d5: 1=2d6 wolves; 2=d4 bears; 3=d2 owls; 4=Ash; 5=Bog"),
    "wrap at a number": ("1 A cart of\n20 kegs\n2 Bog with\n3 toads\n3 Cave of\n9 bats", "1d3: 1=A cart of 20 kegs; 2=Bog with 3 toads; 3=Cave of 9 bats"),
    "wrap at dice": ("1. Ash and\nd6 Goblins\n2. Bog\n3. Cave", "1d3: 1=Ash and d6 Goblins; 2=Bog; 3=Cave"),
    "pdf debris": ("1 A ﬁne half-\nelf\n47\n2 Bog", "1d2: 1=A fine half-elf; 2=Bog"),
    "numbers alone": ("d3\nResult\n1\nAsh\n2\n20 bogs\n3\nCave", "1d3: 1=Ash; 2=20 bogs; 3=Cave"),
    "blog": ("100 Places\nI made these for my game.\n\n1. Ash\n\n2. Bog\n\n3. Cave\n\nThanks for reading!", ABC),
    "repeat and gap": ("1 Ash\n2 Bog\n2 Cave\n5 Dell", "1d5: 1=Ash; 2=Bog; 2=Cave; 5=Dell"),
    "curve": ("Mood (2d6)\n2 or less Ash\n3—11 Bog\n12+ Cave", "2d6: 2=Ash; 3-11=Bog; 12=Cave"),
    "moves": ("|2d6|Move|\n|-|-|\n|6-|Ash|\n|7 to 9|Bog|\n|≥10|Cave|", "2d6: 2-6=Ash; 7-9=Bog; 10-12=Cave"),
    "unnamed curve": ("2 Ash\n3-11 Bog\n12 Cave", "1d12: 2=Ash; 3-11=Bog; 12=Cave"),
    "d66": ("d66 Woods\n11-26 Ash\n31-66 Bog", "d66: 11-26=Ash; 31-66=Bog"),
    "66 sides": ("|dice: 1d66|Woods|\n|-|-|\n|1-29|Ash|\n|30-66|Bog|", "1d66: 1-29=Ash; 30-66=Bog"),
    "from nought": ("d100\n00-49 Ash\n50-99 Bog", "1d100-1: 0-49=Ash; 50-99=Bog"),
    "d10 nought": ("1-8 Ash\n9 Bog\n0 Cave", "1d10: 1-8=Ash; 9=Bog; 10=Cave"),
    "d1000": ("001-500 Ash\n501-000 Bog", "1d1000: 1-500=Ash; 501-1000=Bog"),
    "split numbers": ("1, 3: Ash\n2: Bog", "1d3: 1=Ash; 3=Ash; 2=Bog"),
    "one line": ("1. Ash 2. Bog 3. Cave", ABC),
    "across": ("1 Ash 2 Bog\n3 Cave 4 Dell", FOUR),
    "down": ("1 Ash 3 Cave\n2 Bog 4 Dell", FOUR),
    "interleaved": ("1 Ash\n3 Cave\n2 Bog\n4 Dell", FOUR),
    "pairs": ("|d4|Place|d4|Place|\n|-|-|-|-|\n|1|Ash|3|Cave|\n|2|Bog|4|Dell|", FOUR),
    "pairs, no header": ("| | | | |\n|-|-|-|-|\n|**1**|Ash|**3**|Cave|\n|**2**|Bog| | |", ABC),
    "pairs with a repeat": ("|1|Ash|3|Cave|\n|2|Bog|3|Dell|", "1d3: 1=Ash; 2=Bog; 3=Cave; 3=Dell"),
    "grid with a repeat": ("|1. Ash|2. Bog|\n|2. Cave|3. Dell|", "1d3: 1=Ash; 2=Cave; 2=Bog; 3=Dell"),
    "pairs as header": ("|1|Ash|2|Bog|\n|-|-|-|-|\n|3|Cave|4|Dell|", FOUR),
    "two side by side": ("d3\tPlace\t\td2\tTree\n1\tAsh\t\t1\tYew\n2\tBog\t\t2\tOak\n3\tCave", ABC, XY),
    "grid by tabs": ("1 Ash\t3 Cave\n2 Bog\t4 Dell", FOUR),
    "numbered columns": ("|Place|Tree|\n|-|-|\n|1. Ash|1. Yew|\n|2. Bog|2. Oak|\n|3. Cave||", ABC, XY),
    "bare columns": ("|Place|Tree|\n|-|-|\n|Ash|Yew|\n|Bog|Oak|\n|Cave||", ABC, XY),
    "one column": ("|Place|\n|-|\n|Ash|\n|Bog|\n|Cave|\n^places", ABC),
    "header in the body": ("| | |\n|-|-|\n|**d3**|**Place**|\n|1|Ash|\n|2|Bog|\n|3|Cave|", ABC),
    "no outer bars": ("d3 | Place\n---|---\n1 | Ash\n2 | Bog\n3 | Cave", ABC),
    "callout": ("---\ntags: [a]\n---\n> [!note] Places\n> |d3|Place|\n> |-|-|\n> |1|Ash|\n> |2|[Bog](b.md)|\n> |3|*Cave*|", ABC),
    "bars in a cell": ("|d2|x|\n|-|-|\n|1|[[A|b]] c\\|d|\n|2|e|f|", "1d2: 1=[[A|b]] c|d; 2=e|f"),
    "by terrain": ("|Day|Night|Met|\n|-|-|-|\n|1-3|1|Ash|\n|4|—|Bog|\n|—|2-4|Cave|", "1d4: 1-3=Ash; 4=Bog", "1d4: 1=Ash; 2-4=Cave"),
    "lined up": ("d2  Place  Tree\n1   Ash    Yew\n2   Bog    Oak", "1d2: 1=Ash; 2=Bog", XY),
    "restart": ("Places\n1. Ash\n2. Bog\n3. Cave\nTrees\n1. Yew\n2. Oak", ABC, XY),
    "headings": ("# Places\nAsh\nBog\nCave\n## Trees\nYew\nOak", ABC, XY),
    "colons": ("Places:\nAsh\nBog\nCave\n\nTrees:\nYew\nOak", ABC, XY),
    "tight titles": ("d3 Places\nAsh\nBog\nCave\nd2 Trees\nYew\nOak", ABC, XY),
    "two grids": ("|d3|P|\n|-|-|\n|1|Ash|\n|2|Bog|\n|3|Cave|\n\n|d2|T|\n|-|-|\n|1|Yew|\n|2|Oak|", ABC, XY),
    "over a page": ("d4 Places\n1 Ash\n2 Bog\n\nd4 Places\n3 Cave\n4 Dell", FOUR),
    "nested list": ("1. Ash\n   1. Yew\n   2. Oak\n2. Bog", "1d2: 1=Ash 1. Yew 2. Oak; 2=Bog"),
    "tight dash": ("1-Ash\n2-Bog\n3-Cave", ABC),
    "along the top": ("|d3|1|2|3|\n|-|-|-|-|\n|Place|Ash|Bog|Cave|", ABC),
    "captions": ("Wild Places\nd3 Place\n1 Ash\n2 Bog\n3 Cave\nTrees of the Vale\nd2 Tree\n1 Yew\n2 Oak", ABC, XY),
    "counted title": ("3 Places\n1 Ash\n2 Bog\n3 Cave", ABC),
    "spaced grid": ("|d3|Place|\n\n|-|-|\n\n|1|Ash|\n\n|2|Bog|\n\n|3|Cave|", ABC),
    "underlined": ("Places\n======\nAsh\nBog\nCave\n\nTrees\n---\nYew\nOak", ABC, XY),
    "pasted csv": ('Roll,Result\n1,Ash\n2,"Bog"\n3,Cave', ABC),
    "gaps in wrapped rows": ("1 Ash\ntree\n3 Bog\n6 Cave\nmouth", "1d6: 1=Ash tree; 3=Bog; 6=Cave mouth"),
    "overlaps in wrapped rows": ("1-4 Ash\ntree\n4-8 Bog\n8-9 Cave", "1d9: 1-4=Ash tree; 4-8=Bog; 8-9=Cave"),
    "last row wraps at a number": ("1 Ash\n2 Bog\n3 Cave of\n12 Kings", "1d3: 1=Ash; 2=Bog; 3=Cave of 12 Kings"),
    "wrap at a full stop": ("1. Ash, lose\n2.\n2. Bog\n3. Cave", "1d3: 1=Ash, lose 2.; 2=Bog; 3=Cave"),
    "page foot": ("d4 Places\n1 Ash\n2 Bog\n\n47\nTHE VALE\n\nd4 Places\n3 Cave\n4 Dell", FOUR),
    "rising quantities": ("1 hat\n5 buns\n50 pins", "1d3: 1=1 hat; 2=5 buns; 3=50 pins"),
    "quantities in capitals": ("2 Owls\n4 Hares\n12 Rats", "1d3: 1=2 Owls; 2=4 Hares; 3=12 Rats"),
    "mixed quantities": ("3 Owls\n1 Hare\n6 Rats\n2 Elk", "1d4: 1=3 Owls; 2=1 Hare; 3=6 Rats; 4=2 Elk"),
    "bonuses": ("+1 axe\n+2 bow\n+3 cap", "1d3: 1=+1 axe; 2=+2 bow; 3=+3 cap"),
    "dashes and quantities": ("1 - 50 pins\n2 - +1 axe\n3 - 20 buns", "1d3: 1=50 pins; 2=+1 axe; 3=20 buns"),
    "numbers, then results": ("1\n2\n3\nAsh\nBog\nCave", ABC),
    "leaders and arrows": ("1 ..... Ash\n2 -> Bog\n3 → Cave", ABC),
    "run in": ("Places (d3): 1 Ash, 2 Bog, 3 Cave\nTrees (d3): 1. Ash; 2. Bog; 3. Cave", ABC, ABC),
    "one line of commas": ("Ash, Bog, Cave, Dell", FOUR),
    "shares": ("75% Ash\n25% Bog", "1d100: 1-75=Ash; 76-100=Bog"),
    "weights as in the editor": ("x3: Ash\nBog", "1d4: 1-3=Ash; 4=Bog"),
    "title above a gap": ("Wild Places\n\nAsh\nBog\nCave", ABC),
    "titles in capitals": ("PLACES\nAsh\nBog\nCave\n\nTREES\nYew\nOak", ABC, XY),
    "titles with rows missing": ("d4 Places\nAsh\nBog\nCave\n\nd4 Trees\nYew\nOak", "1d4: 1=Ash; 2=Bog; 3=Cave", "1d4: 1=Yew; 2=Oak"),
    "a row like a title": ("d4 Foes\nElk\nd2 Owls\nHare\nRat", "1d4: 1=Elk; 2=d2 Owls; 3=Hare; 4=Rat"),
    "dice that are not the table's": ("Camp of 2d6 elves\n1. Ash\n2. Bog\n3. Cave", ABC),
    "two rolls named": ("# Places\n**Roll 1d6 a day. On a 6, roll 1d3:**\n1. Ash\n2. Bog\n3. Cave", ABC),
    "blurb": ("Places (d3)\n\nSome I like.\n\nd3 Result\n1 Ash\n2 Bog\n3 Cave", ABC),
    "short list beside a numbered one": ("# Trees\nYew\nOak\n# Places\n1. Ash\n2. Bog\n3. Cave", XY, ABC),
    "outline": ("- Places\n  - Ash\n  - Bog\n  - Cave\n- Trees\n  - Yew\n  - Oak", ABC, XY),
    "note with remarks and code": ("#trees\n- **Found.** Anywhere\n- Roll once.\n\n|d2|T|\n|-|-|\n|1|Yew|\n|2|Oak|\n```statblock\n- 1\n- 2\n```", XY),
    "two d6 columns": ("|d6|d6|P|\n|-|-|-|\n|1|1-3|Ash|\n||4-6|Bog|\n|2|1|Cave|\n|2|2|Dell|", "d66: 11-13=Ash; 14-16=Bog; 21=Cave; 22=Dell"),
    "terrain after the text": ("|Met|Day|Night|\n|-|-|-|\n|Ash|1-3|1|\n|Bog|4|2-4|", "1d4: 1-3=Ash; 4=Bog", "1d4: 1=Ash; 2-4=Bog"),
    "number appearing": ("|d2|Number|T|\n|-|-|-|\n|1|2-8|Yew|\n|2|3-12|Oak|", "1d2: 1=2-8; 2=3-12", XY),
    "footnotes": ("|d2|T|\n|-|-|\n|1*|Yew|\n|2†|Oak|", XY),
    "foundry in a page": ('# Trees\n```\n{"formula": "1d2[luck]", "results": [{"text": "Yew", "range": [1, 1]}, {"text": "Oak", "range": [2, 2]}]}\n```', XY),
    "commas in lines": ("Ash, burnt\nBog, wet", "1d2: 1=Ash, burnt; 2=Bog, wet"),
}  # fmt: skip
SHEETS = {
    "semicolons": ("Wurf;Ergebnis\n1;Ash, burnt\n2;Bog, wet", "1d2: 1=Ash, burnt; 2=Bog, wet"),
    "sep line": ("sep=;\n1;Ash\n2;Bog\n3;Cave", ABC),
    "title and notes": ("Places,,\nMade in May,,\n,,\nRoll,Result,\n1,Ash,\n2,Bog,\n3,Cave,\n,,\nRoll once a day,,", ABC),
    "offset": (",,\n,d3,Place\n,1.0,Ash\n,2.0,Bog\n,3.0,Cave", ABC),
    "stacked": ("d3,Place\n1,Ash\n2,Bog\n3,Cave\n,\nTrees,\nd2,Tree\n1,Yew\n2,Oak", ABC, XY),
    "min and max": ("Min,Max,Result\n1,2,Ash\n3,,Bog\n4,6,Cave", "1d6: 1-2=Ash; 3=Bog; 4-6=Cave"),
    "bare min and max": ("1,2,Ash\n3,3,Bog\n4,6,Cave", "1d6: 1-2=Ash; 3=Bog; 4-6=Cave"),
    "dates": ("Roll,Result\n2-Jan,Ash\n03-Apr,Bog\nMay-50,Cave", "1d50: 1-2=Ash; 3-4=Bog; 5-50=Cave"),
    "numbers last": ("Result,Roll\nAsh,1-2\nBog,3", "1d3: 1-2=Ash; 3=Bog"),
    "weights last": ("Item,Weight\nAsh,2\nBog,\nCave,1", "1d4: 1-2=Ash; 3=Bog; 4=Cave"),
    "first weight blank": ("Item,Weight\nAsh,\nBog,2\nCave,", "1d4: 1=Ash; 2-3=Bog; 4=Cave"),
    "all weights blank": ("Weight,Result\n,Ash\n,Bog\n,Cave", ABC),
    "chance and roll": ("2d6,Chance,Result\n2-6,42%,Ash\n7-12,58%,Bog", "2d6: 2-6=Ash; 7-12=Bog"),
    "negative": ("4dF,Luck\n-4 to -1,Ash\n0,Bog\n+1 to +4,Cave", "4dF: -4 to -1=Ash; 0=Bog; 1-4=Cave"),
    "one row": ("Roll,Result\n1-6,Ash", "1d6: 1-6=Ash"),
    "bare weights": ("Ash,3\nBog,1", "1d4: 1-3=Ash; 4=Bog"),
    "half weights": ("Weight;Result\n1,5;Ash\n0,5;Bog", "1d4: 1-3=Ash; 4=Bog"),
    "percentages": ("Chance,Result\n75%,Ash\n25%,Bog", "1d100: 1-75=Ash; 76-100=Bog"),
    "no weight": ("Weight,Result\n0,Ash\n2,Bog", "1d2: 3=Ash; 1-2=Bog"),
    "range and weight": ("Range,Weight,Result\n1-2,5,Ash\n3,5,Bog", "1d3: 1-2=Ash; 3=Bog"),
    "one column": ("Result\nAsh\nBog\nCave", ABC),
    "one column with commas": ('Ash, burnt\n"Bog, wet"\nCave', "1d3: 1=Ash, burnt; 2=Bog, wet; 3=Cave"),
    "loose commas": ("Roll,Result\n1,Ash, burnt\n2,Bog", "1d2: 1=Ash, burnt; 2=Bog"),
    "line break": ('1,"Ash\ntree"\n2,Bog', "1d2: 1=Ash tree; 2=Bog"),
    "columns": ("Place,Tree\nAsh,Yew\nBog,Oak\nCave,", ABC, XY),
    "named in a column": ("Table,Roll,Result\nP,1,Ash\nP,2,Bog\nP,3,Cave\nT,1,Yew\nT,2,Oak", ABC, XY),
    "ids": ("id,name,weight\n1,Ash,3\n2,Bog,1", "1d4: 1-3=Ash; 4=Bog"),
    "missing number": ("Roll,Result\n1,Ash\n,Bog\n3,Cave", ABC),
    "starting again": ("1,Ash\n2,Bog\n3,Cave\n,\n1,Yew\n2,Oak", ABC, XY),
    "total of weights": ("Result,Weight\nAsh,3\nBog,1\nTotal,4", "1d4: 1-3=Ash; 4=Bog"),
    "one named column": ("Name\nAsh\nBog\nCave", ABC),
    "numbers as results": ("d2,Coins\n1,10\n2,50", "1d2: 1=10; 2=50"),
}  # fmt: skip


@pytest.mark.parametrize("case", PASTES)
def test_pastes(case):
    text, *tables = PASTES[case]
    assert brief(read_text(text)) == tables


@pytest.mark.parametrize("case", SHEETS)
def test_csv(case):
    text, *tables = SHEETS[case]
    assert brief(read_text(text, "sheet.csv")) == tables


def test_a_square_of_two_dice_is_a_d66():
    lines = [
        "||1|2|3|4|5|6|",
        "|-" * 7,
        *(f"|{ten}|" + "|".join(f"x{ten}{unit}" for unit in "123456") for ten in "123456"),
    ]
    (table,) = read_text("\n".join(lines)).tables
    assert (table.dice, len(table.rows), table.row_at(35).text) == ("d66", 36, "x35")


def test_names_come_from_titles_then_headers_then_the_file():
    assert names((CASES / "two-titled.txt").read_text()) == ["Weather", "Road"]
    assert names((CASES / "columns.md").read_text()) == ["Voice", "Habit"]
    assert names("Roll,Result\n1,Ash\n2,Bog", "Old woods.csv") == ["Old woods"]
    assert names(PASTES["captions"][0]) == ["Wild Places", "Trees of the Vale"]
    assert names("Places,,Trees,\nd2,Result,d2,Result\n1,a,1,c\n2,b,2,d", "a.csv") == ["Places", "Trees"]
    assert names("# A\n1. x\n2. y\n# A\n1. z\n2. w") == ["A", "A 2"]


def test_columns_can_be_kept_together():
    reading = read_text("|d2|Name|Effect|\n|-|-|-|\n|1|Ash|Burns|\n|2|Bog||", join_columns=True)
    assert brief(reading) == ["1d2: 1=Ash — Burns; 2=Bog"]


def test_what_is_left_out_is_named():
    assert "Thanks for reading!" in read_text(PASTES["blog"][0]).warnings[-1]


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_workbook_with_sheets_dates_and_merged_cells():
    book = Workbook()
    for row in [
        ["Places"],
        [],
        ["d6", "Result"],
        [datetime.date(2024, 2, 1), "Ash"],
        [3, "Bog"],
        [4.0],
        ["5-6", "Cave"],
    ]:
        book.active.append(row)
    book.active.merge_cells("A1:B1")
    book.active.merge_cells("B5:B6")
    for name in ("Trees", "Workings"):
        sheet = book.create_sheet(name)
        sheet["C3"], sheet["C4"] = "Yew", "Oak"
    sheet.sheet_state = "hidden"
    reading = read_file(saved(book), "book.xlsx")
    assert brief(reading) == ["1d6: 1-2=Ash; 3=Bog; 4=Bog; 5-6=Cave", XY]
    assert [table.name for table in reading.tables] == ["Places", "Trees"]
    assert "dates" in reading.warnings[0]


def test_a_bold_cell_heads_a_lone_column():
    book = Workbook()
    for text in ("Places", "Ash", "Bog", "Cave"):
        book.active.append([text])
    book.active["A1"].font = Font(bold=True)
    assert brief(read_file(saved(book), "book.xlsx")) == [ABC]


def test_foundry_formula_keeps_its_dice_without_a_sheets_value():
    result = {"text": "@Damage[2d6[fire]] for [[/r 1d4]]{d4 days}", "range": [1, 9]}
    reading = read_text(json.dumps({"formula": "1d6 + @str.mod", "results": [result]}))
    assert brief(reading) == ["1d6: 1-9=2d6 fire for d4 days"]
    assert "character sheet" in reading.warnings[0]


def test_foundry_pack_with_links_rolls_and_later_changes():
    lines = [
        {"_id": "a", "name": "Old", "results": [{"text": "Gone"}]},
        {"_id": "a", "name": "Road", "formula": "d6", "results": [
            {"type": 0, "text": "<b>[[/r 2d4]]</b> @UUID[Actor.x]{owls} &amp; a cat", "range": [1, 3], "weight": 9},
            {"type": 1, "collection": "RollTable", "resultId": "b", "text": "Stale name", "range": [4, 4]},
            {"type": "document", "documentUuid": "Item.y", "name": "Rope", "description": "<p>Wet</p>", "range": [5, 6]},
        ]},
        {"_id": "b", "name": "Trees", "formula": "1d20 + @level", "results": [{"text": "Yew", "weight": 2}, {"text": "Oak", "weight": None}]},
        {"_id": "c", "name": "Deleted", "results": [{"text": "x"}]},
        {"_id": "c", "$$deleted": True},
    ]  # fmt: skip
    reading = read_text("\n".join(map(json.dumps, lines)), "pack.db")
    assert brief(reading) == ["1d6: 1-3=2d4 owls & a cat; 4=[[Trees]]; 5-6=Rope: Wet", "1d3: 1-2=Yew; 3=Oak"]
    assert "1d20 + @level" in reading.warnings[0]


def zipped(name, size):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, b" " * size)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b" \n", "No table"),
        (lambda: b"x" * (MOST_BYTES + 1), "4 MB"),
        (lambda: b"x\n" * 10_001, "10,000 rows"),
        (lambda: b"x\n" * 50_001, "50,000 lines"),
        (lambda: b"x" * 4001, "4000 characters"),
        (lambda: b"1. a\n2-99999. b", "10,000 sides"),
        (lambda: b"Weight,Result\nlots,Ash\n2,Bog", "“lots”"),
        (lambda: b'{"results": [{"text": "a"', "line 1"),
        (lambda: b'{"name": "An actor"}', "no Foundry roll table"),
        (lambda: b'{"a":' * 500_000, "too deeply"),
        (lambda: b"%PDF-1.7", "PDF"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\r\x81", "not text"),
        (lambda: zipped("xl/workbook.xml", 21 * 2**20), "unpacks"),
        (lambda: zipped("content.xml", 5), "not an .xlsx"),
        (lambda: saved(Workbook())[:900], "damaged"),
    ],
)
def test_refusals_name_the_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        read_file(make(), "table.txt")


def mangled(chance):
    samples = [case[0] for case in (*PASTES.values(), *SHEETS.values())] + [
        (CASES / "foundry-v13.json").read_text()
    ]
    pieces = [
        *'\n\n\t|,;"-+0129 #*`^[]{}:\0²٣',
        "00",
        "d6",
        "2d6",
        "d0",
        "[[",
        "999999",
        "|-|",
        "Weight",
        "null",
    ]
    text = chance.choice(samples)
    for _edit in range(chance.randint(1, 6)):
        at = chance.randrange(len(text) + 1)
        text = (
            text[:at]
            + chance.choice(pieces if chance.random() < 0.9 else samples)
            + text[at + chance.choice([0, 0, 1, 5]) :]
        )
    return text


def check_mangled(seed):
    chance = random.Random(seed)
    try:
        tables = read_text(mangled(chance), chance.choice(["a.csv", "a.md"])).tables
    except Refusal:
        return 0
    for table in tables:
        assert sum(chances(table)) in (0, 1)
        mended = renumbered(table)
        assert not list(faults(mended))
        assert sorted(row.text for row in mended.rows) == sorted(row.text for row in table.rows)
        assert roll_table(mended, Dice(chance)).row in mended.rows
    return 1


def test_mangled_input_is_read_or_refused_and_can_be_mended():
    assert sum(map(check_mangled, range(500))) > 400
