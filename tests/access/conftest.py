import pytest

from tests.access.sending import taken_back
from tests.support.furnished import Furnished


@pytest.fixture(scope="module")
def furnish(django_db_setup, django_db_blocker):
    """Furnishes campaigns that last for one module. Call it from a fixture of the same scope."""

    def furnished(*args):
        table = Furnished(*args)
        members = (table.narrator, table.player, table.other, table.spectator, table.removed, table.owner)
        assert all(member.device for member in (*members, table.outsider))
        return table

    with django_db_blocker.unblock(), taken_back():
        yield furnished


@pytest.fixture(scope="module")
def home(furnish):
    return furnish("aoad")


@pytest.fixture(scope="module")
def abroad(furnish):
    """Another campaign, in which everything typed ends with one word."""
    return furnish("aoad", "abroad")
