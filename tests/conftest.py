import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.processes import RedisProcess
from topboard.store.redis_store import RedisStore
from topboard.store.sqlite_store import SqliteStore
from topboard_server.running import run_server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

KEY = "a-key-for-the-tests"


@pytest.fixture(scope="session")
def corpus():
    """The folder of real events and published tables."""
    folder = os.environ.get("TOPBOARD_CORPUS")
    if not folder:
        pytest.skip("TOPBOARD_CORPUS is not set, so the real events are not at hand")
    return Path(folder)


@pytest.fixture
def redis():
    """A Redis of the test's own, on loopback."""
    with RedisProcess() as process:
        yield process


@pytest.fixture
async def store(redis):
    opened = RedisStore(redis.url)
    yield opened
    await opened.close()


@pytest.fixture(params=["redis", "sqlite"])
async def each_store(request, tmp_path):
    """Runs a test on both kinds of store."""
    if request.param == "redis":
        opened = RedisStore(request.getfixturevalue("redis").url)
    else:
        opened = SqliteStore(tmp_path / "store.sqlite")
    await opened.prepare()
    yield opened
    await opened.close()


@pytest.fixture
async def server(store):
    """A server and a worker in the test's event loop."""
    async with run_server(store, KEY) as running:
        yield running


@pytest.fixture
async def browser():
    from tests.support.browser import Browser

    async with Browser() as started:
        yield started
        assert started.errors == []
