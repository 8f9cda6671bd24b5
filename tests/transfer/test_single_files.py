import csv
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.tables import library
from characters.workshop.bestiary import Bestiary
from characters.workshop.designs import Design
from rules.dice import Dice
from rules.npcs import ladder_of, make
from rushlight.transfer.spreadsheet import as_text
from tests.support.exports import amend, one_row_table, say
from tests.support.tables import Table


def upload(content):
    return SimpleUploadedFile(
        "file.json", content if isinstance(content, bytes) else json.dumps(content).encode()
    )


def test_a_character_moves_to_another_campaign_with_its_portrait(furnished):
    amend(furnished.player.viewer, furnished.wren, notes="Owes Zoë a boat")
    file, elsewhere = furnished.player.get("export_character", furnished.wren).getvalue(), Table()
    for _retry in range(2):
        assert elsewhere.player.post("import_character", file=upload(file), key="tap").status_code == 200
    copy = elsewhere.campaign.things.get(kind="character")
    assert (copy.owner, copy.data["notes"]) == (elsewhere.player.seat.ref, "Owes Zoë a boat")
    assert elsewhere.sheet(copy) == furnished.sheet(furnished.wren)
    assert elsewhere.narrator.get("portrait", copy).getvalue().startswith(b"RIFF")
    assert elsewhere.narrator.log()[-1] == "Wren joins the story, imported from a file."


def test_an_npc_arrives_hidden_and_only_for_a_narrator(table):
    file = table.narrator.get("export_character", table.npc(revealed=True)).getvalue()
    assert "only a narrator" in table.player.post("import_character", file=upload(file)).json()["reason"]
    table.narrator.post("import_character", file=upload(file))
    assert [member.viewer.things("npc").count() for member in (table.narrator, table.player)] == [2, 1]
    assert not any("imported" in line for line in table.player.log())


def test_a_bad_character_file_is_refused_by_its_cause(table):
    good = json.loads(table.player.get("export_character", table.character()).getvalue())
    for cause, file in [
        ("not empty", b""),
        ("cut short", json.dumps(good).encode()[:-9]),
        ("not exported by Rushlight", [1]),
        ("Upgrade", good | {"version": 9}),
        ("this campaign plays", good | {"system": "add"}),
        ("must be 0 or more", good | {"sheet": {"coins": -1}}),
        ("Portrait: That is not a picture", good | {"portrait": "aGVsbG8="}),
    ]:
        assert cause in table.player.post("import_character", file=upload(file)).json()["reason"]
    assert table.campaign.things.count() == 1


def test_a_bestiary_and_tables_move_to_another_person_once(table):
    nia, xan = table.narrator, table.outsider
    for system in ("add", "aoad"):
        npc = make(system, ladder_of(system).rungs[0].key, Dice())
        Bestiary(nia.person.pk, system).add([Design.of_npc(npc).but(tags=["undead"])], kept=True)
    library.keep(nia.person, [one_row_table("Weather", "Rain and [[Wind]]"), one_row_table("Wind", "Gale")])

    def send(file):
        return xan.client.post("/import/library/", {"file": upload(file)}, headers={"HX-Request": "true"})

    files = {path: nia.client.get(path).getvalue() for path in ("/export/bestiary/", "/export/tables/")}
    both = json.loads(files["/export/bestiary/"]) | json.loads(files["/export/tables/"])
    both["bestiary"][1]["sheet"]["coins"] = -1
    assert send(both).status_code == 422
    assert not xan.person.creatures.exists()
    assert not xan.person.library_tables.exists()
    for path, file in files.items():
        assert b"Already there: 0" in send(file).content
        assert b"Already there: 2" in send(file).content
        assert xan.client.get(path).getvalue() == file


@pytest.mark.parametrize(
    "typed", ["=1+1", "+1", "-1", "@SUM(1)", " =1", "\t=1", "a;=1", "a\n=1", '"=1', "＝1"]
)
def test_no_cell_or_part_of_one_starts_a_formula(typed):
    assert as_text(typed).replace("'", "") == typed
    assert as_text(typed).replace("\n", ";").split(";")[-1].startswith("'")


def test_the_log_opens_as_a_spreadsheet(table):
    with table.narrator.writing() as write:
        write.update_campaign(name='Zoë’s "road"\r\nSet-Cookie: a/../b')
    say(table.player.viewer, '=HYPERLINK("x"), café\nsecond line')
    table.player.do(table.character(), "roll", ability="vigour", faces=[3])
    response = table.player.get("export_log")
    content = response.getvalue()
    assert (
        response["Content-Disposition"] == "attachment; filename*=utf-8''zo%C3%ABs-road-set-cookie-ab-log.csv"
    )
    assert content.startswith(b"\xef\xbb\xbfTime (UTC),Who,What")
    rows = list(csv.DictReader(content.decode("utf-8-sig").splitlines(keepends=True)))
    assert '\'=HYPERLINK("x"), café\nsecond line' in [row["What"] for row in rows]
    assert (rows[-1]["Who"], rows[-1]["Dice"][-3:], rows[-1]["Real dice"]) == ("Pat", "(3)", "yes")
