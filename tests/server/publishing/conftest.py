import pytest

from topboard_server.access.rate_limits import FairScheduler


@pytest.fixture(autouse=True)
def _viewers_unhurried(monkeypatch):
    """These tests ask thousands of questions, and viewers are otherwise given only a share of the processor."""
    monkeypatch.setattr("topboard_server.services.FairScheduler", lambda share: FairScheduler(share=10))
