import pytest

from tests.support.tables import Table


@pytest.fixture
def table(db):
    return Table("add")


def test_the_sheet_has_mana_only_under_the_house_rule(table):
    nim = table.character("Nim", sixth=5, wisdom=2, mana_exempt=False)
    assert "Mana" not in table.player.get("sheet", nim).text
    assert "Mana" not in table.player.get("form", nim, "attack").text
    with table.narrator.writing() as write:
        write.update_campaign(data={**write.campaign.data, "options": {"mana": True}})
    table.player.do(nim, "test", stat="sixth")
    table.player.do(nim, "test", stat="sixth", mana="free")
    assert '<progress value="6" max="7" aria-label="Mana">' in table.player.get("sheet", nim).text


def test_a_hidden_boss_gives_nothing_away(table):
    nim = table.character("Nim")
    wyrm = table.npc("Wyrm", parts=[{"id": "jaws", "name": "Gnashers", "strength": 9}])
    before = table.player.log()
    table.narrator.do(wyrm, "health", by=-30, part="jaws")
    table.narrator.do(wyrm, "health", by=30, part="jaws")
    assert table.player.log() == before
    table.narrator.do(wyrm, "attack", target=nim, faces=[8, 10, 1])
    table.narrator.do(nim, "attack", target=f"{wyrm.ref}:jaws", faces=[9])
    seen = table.player.get("sheet", nim).text + table.player.get("form", nim, "attack").text
    assert "Nim takes 2 damage" in seen
    assert [secret for secret in ("Wyrm", "Gnashers", "9 − 8") if secret in seen] == []


def test_a_paper_sheet_is_typed_in_with_its_gear(table):
    assert "Boss parts" not in table.player.get("paper").text
    gear = {"items__0__name": "Axe", "items__0__kind": "weapon", "items__0__bonus": "2d6"}
    table.player.post("save_paper", character_name="Nim", strength=9, resilience=0, **gear)
    sheet = table.sheet(table.player.viewer.things("character").get())
    assert (sheet.health, sheet.attacking().gear) == (9, ("2d6",))


def test_a_hireling_rests_with_the_party_and_is_not_taken_for_a_foe(db):
    table = Table("add")
    wren, porter, ogre = table.character(), table.npc("Porter"), table.npc("Ogre", revealed=True)
    table.narrator.post("assign", porter, seat=table.player.seat)
    attack, rest = (
        table.player.get("form", wren, "attack").text,
        table.narrator.get("table_form", "rest").text,
    )
    assert [f'value="{npc.ref}" checked' in attack for npc in (porter, ogre)] == [False, True]
    assert [f'value="{npc.ref}" checked' in rest for npc in (porter, ogre)] == [True, False]
