import pytest


@pytest.fixture(autouse=True)
def _jobs_run_at_once(monkeypatch):
    monkeypatch.setattr("campaigns.jobs.running.in_background", lambda work: work())
