import pytest

from rules.web import tally


@pytest.fixture(autouse=True)
def fresh_throttle():
    tally.totals.clear()
