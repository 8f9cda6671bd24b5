import pytest

from campaigns.models import Thing
from characters.creation.drafts import stages_of
from rules.registry import GAMES
from tests.support.tables import Table


def start(table):
    table.player.post("make_guided", name="Wren")
    return Thing.objects.get(name="Wren")


def test_the_guided_steps_make_the_adventurer_that_was_described(table):
    draft = start(table)
    for step, answers in {
        "abilities": {"cunning": 12, "vigour": 4, "willpower": 8},
        "job": {
            "title": "Baker",
            "skills": ["Knead", "Haggle", "Rise early"],
            "perk": "Warm",
            "flaw": "Floury",
        },
        "feature": {"name": "Juggle", "kind": "skill"},
        "equipment": {"tools": ["Peel", "", "Knife"]},
    }.items():
        landing = table.player.post("answer_step", draft, step, **answers)["HX-Redirect"]
    sheet = table.sheet(draft)
    assert landing == table.player.url("sheet", draft)
    assert (sheet.cunning.current, sheet.jobs[0].title, sheet.count("tool"), sheet.coins) == (
        12,
        "Baker",
        2,
        10,
    )


def test_the_budget_is_live_and_is_enforced(table):
    draft, over = start(table), {"cunning": 12, "vigour": 8, "willpower": 8}
    assert b"4 too many" in table.player.get("preview_step", draft, "abilities", **over).content
    assert "28 sides" in table.player.post("answer_step", draft, "abilities", **over).json()["reason"]


def test_a_later_step_cannot_be_answered_first(table):
    assert table.player.post("answer_step", start(table), "feature", name="Juggle").status_code == 422


@pytest.mark.django_db
def test_creation_dice_are_logged_and_stand():
    table = Table("aasb")
    draft = start(table)
    step = stages_of(table.player.viewer, draft)[0].name
    table.player.post("answer_step", draft, step)
    rolled = table.last_event
    first = table.player.get("draft", draft, step=step).content
    assert table.player.post("answer_step", draft, step).status_code == 422
    assert (rolled.rolled, rolled.audience, table.player.get("draft", draft, step=step).content) == (
        True,
        "*",
        first,
    )


def test_a_paper_sheet_is_typed_in_as_it_stands(table):
    table.player.post(
        "save_paper",
        character_name="Wren",
        vigour__base=10,
        vigour__current=6,
        coins=3,
        items__0__name="Rope",
        items__1__name="",
    )
    sheet = table.sheet(Thing.objects.get(name="Wren"))
    assert (sheet.vigour.lowered, sheet.coins, [item.name for item in sheet.items]) == (True, 3, ["Rope"])


@pytest.mark.django_db
@pytest.mark.parametrize("slug", GAMES)
def test_one_tap_makes_a_named_character_in_every_game(slug):
    table = Table(slug)
    sheet = table.player.client.get(table.player.post("make_whole")["HX-Redirect"])
    assert sheet.status_code == 200
    assert table.campaign.things.get().name
