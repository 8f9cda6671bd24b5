import pytest

from campaigns.accounts import throttle


@pytest.fixture(autouse=True)
def fresh_throttle():
    throttle._tries.clear()
