import pytest

from campaigns.models import Person
from tests.support.exports import furnish


@pytest.fixture
def host(db):
    return Person.objects.create(name="Hal", username="hal", invited=True)


@pytest.fixture
def furnished(table):
    table.wren = table.character()
    furnish(table.narrator.viewer, table.player.viewer, table.wren)
    return table
