import pytest

from rules.npcs import ladder_of
from rules.registry import game_of
from scripts.rulings import PAGE, page


def test_the_manual_has_the_current_rulings():
    assert PAGE.read_text(encoding="utf-8") == page(), "run: python -m scripts.rulings"


@pytest.mark.parametrize("slug", ["add", "aasb", "trilemma", "adventure"])
def test_a_ruling_owns_up_to_each_figure_of_ours_on_the_ladder(slug):
    (ruling,) = (each.ruling for each in game_of(slug).rulings if "ladder" in each.ruling)
    ladder = ladder_of(slug)
    figures = [rung.cells[0 if ladder.ours else 1] for rung in ladder.rungs]
    assert "ours" in ruling
    assert f"{', '.join(figures[:-1])} and {figures[-1]}" in ruling
