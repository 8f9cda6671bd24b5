import pytest
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection

from campaigns.models import Thing
from rushlight.backups import restoring, writing
from tests.support.journal import edit_page, found, write_page


def test_search_is_blind_to_case_and_accents_and_matches_the_starts_of_words(table):
    for title in ("Élève", "Straße", "Łódź", "Дракон", "古い竜の巣", "O’Neill"):
        write_page(table.player, title)
    queries = {"el": "Élève", "STRASS": "Straße", "lodz": "Łódź", "драк": "Дракон", "竜": "古い竜の巣"}
    for query, title in {**queries, "o'nei": "O’Neill", "e\u0301le\u0300": "Élève", "é": "Élève"}.items():
        assert found(table.player, query) == [title]
    assert found(table.player, "leve") == []


def test_titles_come_first_and_every_word_must_match(table):
    write_page(table.player, "Pond", "A mill, a mill wheel and a miller.")
    write_page(table.player, "Road", "It passes a **mill** <i>.")
    write_page(table.player, "Old Mill")
    write_page(table.player, "Mill")
    assert found(table.player, "mill") == ["Mill", "Old Mill", "Pond", "Road"]
    assert found(table.player, "mill wh") == found(table.player, "mill w") == ["Pond"]
    assert "It passes a <mark>mill</mark> &lt;i&gt;." in table.player.get("search", q="mill").text


def test_search_follows_an_edit_and_keeps_to_its_campaign(table):
    page = write_page(table.player, "Pond", "herons")
    edit_page(table.player, page, text="otters", tags="wetland")
    assert [found(table.player, word) for word in ("herons", "otters", "#wet")] == [[], ["Pond"], ["Pond"]]
    assert found(table.outsider, "otters") == []


def test_a_whisper_is_found_by_its_audience_until_it_is_erased(table):
    table.player.post("talk", text="The zebra is mine", to="narrators")
    number = table.last_event.number
    assert [found(each, "zebra") for each in (table.player, table.narrator, table.other)] == [
        ["Pat"],
        ["Pat"],
        [],
    ]
    assert "zebra is mine" in table.player.get("log", **{"from": number}).text
    assert table.player.post("redact", number).status_code == 200
    assert found(table.player, "zebra") == found(table.player, "erased") == []


def test_an_npcs_items_and_anyones_notes_are_found_only_by_those_who_may_read_them(table):
    wren = table.character(items=[{"name": "Zebra rug"}])
    grix = table.npc(revealed=True, items=[{"name": "Zebra whip"}])
    table.npc("Zebra king")
    with table.narrator.writing() as write:
        for thing in Thing.objects.filter(pk__in=[wren.pk, grix.pk]):
            write.update(thing, data={**thing.data, "notes": "Fears zebras"})
    assert found(table.other, "zebra") == ["Zebra rug"]
    assert found(table.player, "zebra") == ["Zebra rug", "Wren"]
    assert set(found(table.narrator, "zebra")) == {"Zebra king", "Zebra rug", "Zebra whip", "Wren", "Grix"}
    assert found(table.other, "gri") == ["Grix"]


def test_no_query_is_taken_for_the_databases_own_syntax(table):
    write_page(table.player, "Pond", "near and far")
    for query in ('"', "'", "po* OR x", "po:* | !x", "%", "_", "\\", "§", "\u0301", "a " * 500, "ﷺ" * 200):
        assert table.player.get("search", q=query).status_code == 200
        assert found(table.player, query) == []
    assert found(table.player, 'NEAR("and")') == ["Pond"]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's index needs no triggers")
def test_the_index_catches_up_after_a_migration_has_dropped_its_triggers(table):
    with connection.cursor() as cursor:
        cursor.execute("DROP TRIGGER search_added")
    write_page(table.player, "Pond")
    emit_post_migrate_signal(0, False, "default")
    assert found(table.player, "pond") == ["Pond"]


def test_search_works_straight_after_a_backup_is_restored(transactional_db, table, tmp_path):
    page = write_page(table.player, "Pond", "herons")
    writing.save(tmp_path / "backup.zip")
    edit_page(table.player, page, text="otters")
    restoring.restore(tmp_path / "backup.zip", overwrite=True)
    assert [found(table.player, word) for word in ("herons", "otters")] == [["Pond"], []]
