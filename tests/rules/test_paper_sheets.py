import pytest

from campaigns.models import Thing
from tests.support.tables import Table


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("slug", "typed", "left_out", "now"),
    [
        ("aoad", {"vigour__base": 12}, "vigour.current", lambda sheet: sheet.vigour.current),
        ("aasb", {"max_hp": 12}, "hp", lambda sheet: sheet.hp),
        ("add", {"strength": 4, "resilience": 4}, "damage", lambda sheet: sheet.health),
        (
            "trilemma",
            {"edges__0__name": "axes", "edges__0__points": 12},
            "edges.0.spent",
            lambda sheet: sheet.edges[0].left,
        ),
    ],
)
def test_a_figure_is_typed_once_and_starts_unworn(slug, typed, left_out, now):
    table = Table(slug)
    assert f'name="{left_out}"' not in table.player.get("paper").text
    table.player.post("save_paper", character_name="Wren", **typed)
    assert now(table.sheet(Thing.objects.get(name="Wren"))) == 12


@pytest.mark.django_db
def test_a_bad_figure_is_named_though_another_follows_it():
    reply = Table("aasb").player.post("save_paper", character_name="Wren", max_hp=500)
    assert (reply.status_code, "Full HP: must be 99 or less" in reply.text) == (422, True)
