"""The workshop, the bestiary and a campaign's NPCs, through their URLs."""

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.core.starting import start_campaign
from campaigns.models import Event, Thing
from characters.models import Creature
from characters.workshop import bestiary
from tests.support.forms import opened
from tests.support.tables import Member, Table

SLUGS = ["aoad", "add", "aasb", "trilemma", "adventure"]


def make(table, rung="troublesome", **order):
    response = table.narrator.post("make_npcs", rung=rung, **order)
    assert response.status_code == 200, response.content
    return Creature.objects.latest("pk")


def tap(table, route, creature, **data):
    response = table.narrator.post(route, creature, **{"version": creature.version, **data})
    creature.refresh_from_db()
    return response


def npcs(table):
    return list(table.campaign.things.filter(kind="npc", binned=False).order_by("pk"))


def text(response):
    assert response.status_code == 200, response.content
    return response.content.decode()


@pytest.mark.parametrize("slug", SLUGS)
def test_every_page_works_in_every_game(db, slug):
    table = Table(slug)
    table.character("Wren")
    creature = make(table, boss=(slug == "add" and "on") or "off")
    made = creature.data
    assert "Wren" in text(table.narrator.get("workshop"))
    assert ("own ladder" in text(table.narrator.get("workshop"))) == (slug in ("add", "aasb", "adventure"))
    assert ('name="boss"' in text(table.narrator.get("workshop"))) == (slug == "add")
    assert "about.name" in text(table.narrator.get("edit_creature", creature))
    assert "Difficulty:" in text(table.narrator.get("preview_creature", creature))
    text(tap(table, "save_creature", creature))
    assert creature.data == made
    text(tap(table, "place_creature", creature))
    (npc,) = npcs(table)
    assert "Against the party as they stand" in text(table.narrator.get("sheet", npc))
    assert "npc-card" in text(table.narrator.get("npc_cards"))
    assert table.narrator.post("keep_npc", npc).headers["HX-Redirect"]
    assert Creature.objects.get(kept=True).data["sheet"] == made["sheet"]


def test_with_no_campaign_it_forecasts_against_a_sample_party(table):
    client = table.narrator.client
    assert "Trilemma" in text(client.get(reverse("workshops")))
    made = text(client.post(reverse("own_take_ready_made", args=["trilemma"]), {"foe": "Angry Mob"}))
    assert "Against a sample party" in made
    assert "It outmatches everyone." in made
    assert "Angry Mob" in text(client.get(reverse("own_workshop", args=["trilemma"])))
    assert client.get(reverse("own_workshop", args=["chess"])).status_code == 404
    assert client.get(reverse("own_make_npcs", args=["aoad"])).status_code == 405
    assert Client().get(reverse("workshops")).status_code == 302


def test_twenty_made_one_by_one_share_no_name(table):
    for _npc in range(20):
        make(table, kind="beast", setting="space")
    assert len({name.split()[0] for name in Creature.objects.values_list("name", flat=True)}) == 20


def test_a_retried_tap_makes_one_group_and_rerolls_once(table):
    make(table, count=3, key="tap")
    creature = make(table, count=3, key="tap")
    assert Creature.objects.count() == 3
    tap(table, "reroll_creature", creature)
    once = creature.data
    assert "had already changed" in text(tap(table, "reroll_creature", creature, version=0))
    assert creature.data == once


def test_reroll_keeps_locks_and_can_be_undone(table):
    creature = make(table)
    was = creature.data
    tap(table, "reroll_creature", creature, locks=["name", "nonsense"])
    assert (creature.name, creature.data["locks"]) == (was["name"], ["name"])
    assert creature.data["persona"] != was["persona"]
    tap(table, "undo_creature", creature)
    assert creature.data == was


def test_an_edit_shows_its_rung_and_locks_what_was_changed(table):
    creature = make(table, "petty")
    dice = {f"{name}__base": 10 for name in ("cunning", "vigour", "willpower")}
    shown = text(tap(table, "save_creature", creature, about__name="<b>O’Hare</b>", **dice))
    assert "Nearest to Challenging" in shown
    assert "&lt;b&gt;O’Hare" in shown
    assert creature.data["sheet"]["vigour"] == {"base": 10, "current": 10}
    assert (creature.rung, creature.data["locks"]) == ("challenging", ["name", "abilities"])


@pytest.mark.parametrize(
    ("route", "data", "reason"),
    [
        ("save_creature", {"about__name": ""}, "Name: this is needed"),
        ("save_creature", {"vigour__base": "7"}, "must be 4, 6, 8, 10 or 12"),
        ("save_creature", {"about__tags": "x" * 41}, "40 characters"),
        ("save_creature", {"about__name": "Late", "version": 9}, "changed elsewhere"),
        ("move_creature", {"rung": "impossible"}, "no difficulty"),
        ("place_creature", {"copies": 21}, "20 or less"),
        ("place_creature", {"status": "dead"}, "must be"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(table, route, data, reason):
    creature = make(table)
    was = creature.data
    response = tap(table, route, creature, **data)
    assert response.status_code == 422
    assert reason in response.json()["reason"]
    assert (creature.data, npcs(table)) == (was, [])


def test_old_drafts_are_cleared_but_never_what_is_kept(table, monkeypatch):
    monkeypatch.setattr(bestiary, "MOST_DRAFTS", 2)
    kept, dropped = make(table), make(table)
    tap(table, "keep_creature", kept)
    make(table, count=2)
    assert Creature.objects.filter(pk=kept.pk).exists()
    assert not Creature.objects.filter(pk=dropped.pk).exists()


def test_the_bestiary_is_searched_filtered_and_follows_its_owner(table):
    for name, rung, tags in (("Élodie", "petty", "Docks, act one"), ("Brannock", "daunting", "act two")):
        creature = make(table, rung)
        tap(table, "save_creature", creature, about__name=name, about__tags=tags)
        tap(table, "keep_creature", creature)
    person = table.narrator.person
    elsewhere = Member(person, start_campaign(person, "Another", "aoad").seat)

    def found(**query):
        page = text(elsewhere.get("bestiary", **query))
        return [name for name in ("Élodie", "Brannock") if f"<bdi>{name}" in page]

    assert found() == found(page="99") == ["Élodie", "Brannock"]
    assert found(q="ÉLO") == found(tag="docks") == found(rung="petty") == ["Élodie"]
    assert found(tag="act") == found(q="%") == []
    tap(table, "duplicate_creature", creature)
    tap(table, "keep_creature", creature, kept="no")
    assert [each.name for each in Creature.objects.filter(kept=True, rung="daunting")] == ["Brannock (copy)"]


def test_a_bestiary_is_nobody_elses_business(table):
    creature = make(table)
    colleague = table.seat("Cat", "narrator")
    assert table.player.get("workshop").status_code == 403
    assert colleague.get("creature", creature).status_code == 404
    assert colleague.post("place_creature", creature).status_code == 404
    as_owner = reverse("creature", args=[f"{table.campaign.ref}~{table.narrator.seat.ref}", creature.ref])
    assert colleague.client.get(as_owner).status_code == 403


def test_copies_are_numbered_hidden_and_undone_together(table):
    creature = make(table)
    tap(table, "save_creature", creature, about__name="Wolf")
    tap(table, "place_creature", creature, copies=2)
    tap(table, "place_creature", creature, status="away")
    assert [(each.name, each.status) for each in npcs(table)] == [
        ("Wolf 1", "active"),
        ("Wolf 2", "active"),
        ("Wolf 3", "away"),
    ]
    assert "Wolf" not in text(table.player.get("table")) + str(table.player.log())
    table.narrator.post("undo", Event.objects.filter(kind="npc.added").earliest("number").number)
    assert [each.name for each in npcs(table)] == ["Wolf 3"]


def test_a_copy_of_a_hurt_npc_is_unhurt(table):
    wolf = table.npc("Wolf 1", vigour={"base": 10, "current": 4}, injuries=[{"ability": "vigour"}])
    table.narrator.post("copy_npc", wolf)
    copy = npcs(table)[-1]
    assert (copy.name, table.sheet(copy).vigour.current, table.sheet(copy).injuries) == ("Wolf 2", 10, ())


def test_players_see_neither_forecast_nor_secrets_even_on_a_hireling(table):
    creature = make(table)
    tap(table, "save_creature", creature, persona__want="To betray them", about__notes="A spy")
    tap(table, "place_creature", creature)
    (npc,) = npcs(table)
    table.narrator.post("assign", npc, seat=table.player.seat)
    table.narrator.post("move_npc", npc, rung="daunting")
    form = opened(table.narrator.get("portray_npc_form", npc))
    table.narrator.post("portray_npc", npc, **form | {"manner": "Smirks"})
    assert table.sheet(npc).vigour.base == 12
    secrets = ("To betray them", "A spy", "Smirks", "one-on-one", "Daunting")
    assert all(secret in text(table.narrator.get("sheet", npc)) for secret in secrets)
    asked = f"since=1&region=npc_threat:{npc.ref}&region=npc_portrayal:{npc.ref}&region=npc_list"
    headers = {"HX-Request": "true", "Rushlight-Live": asked}
    pushed = table.player.client.post(
        table.player.url("do", npc, "roll"), {"ability": "vigour"}, headers=headers
    )
    seen = text(table.player.get("sheet", npc)) + text(pushed)
    assert not [secret for secret in secrets if secret in seen]


def test_the_forecast_follows_the_party_as_they_stand(table):
    wren, npc = table.character("Wren"), table.npc()
    assert "Wren’s chance" in text(table.narrator.get("sheet", npc))
    table.narrator.do(wren, "consequence", first="injury:vigour")
    assert "Nobody in the party is fit" in text(table.narrator.get("sheet", npc))


def test_the_campaigns_npcs_are_paged_and_filtered(table):
    creature = make(table)
    tap(table, "save_creature", creature, about__name="Rat")
    tap(table, "place_creature", creature, copies=20, status="away")
    tap(table, "place_creature", creature, copies=15)

    def listed(**query):
        return text(table.narrator.get("npcs", **query)).count('id="listed-')

    assert (listed(), listed(page=2), listed(status="away"), listed(q="rat 3")) == (30, 5, 20, 7)


def test_a_two_tap_npc_keeps_to_the_campaigns_setting(table):
    tap(table, "place_creature", make(table, setting="space"))
    table.narrator.post("improvise", rung="petty")
    assert Thing.objects.latest("pk").data["persona"]["setting"] == "space"


def test_the_list_of_npcs_ignores_case_in_any_alphabet(table):
    table.npc("Émile (the elder)")
    assert "Émile" in table.narrator.get("npcs", q="émile (the").text
    assert "Émile" not in table.narrator.get("npcs", q="é.").text
