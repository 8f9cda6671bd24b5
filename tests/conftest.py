import pytest

pytest_plugins = ["tests.support.tables", "tests.support.browsers"]


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    # Playwright keeps an event loop running in the main thread, which other tests must not meet.
    items.sort(key=lambda item: "chromium" in item.fixturenames)
