import pytest

from tests.conftest import KEY
from tests.support.data_connector import DataConnector
from topboard.store.sqlite_store import SqliteStore
from topboard_server.running import run_server


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr("topboard_clients.bridgemate.link._POLL_S", 0.005)
    monkeypatch.setattr("topboard_clients.bridgemate.link._PAUSE_S", 0.2)
    monkeypatch.setattr("topboard_clients.bridgemate.exchange._RETRY_S", 0.05)


@pytest.fixture
async def server(tmp_path):
    """On the store that a Windows laptop has."""
    store = SqliteStore(tmp_path / "store.sqlite")
    await store.prepare()
    async with run_server(store, KEY) as running:
        yield running
    await store.close()


@pytest.fixture(params=["silent", "echoing"])
def units(request):
    with DataConnector(echo=request.param == "echoing") as stand_in:
        yield stand_in


@pytest.fixture
def plain_units():
    with DataConnector() as stand_in:
        yield stand_in
