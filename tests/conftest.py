import asyncio
import compileall
import gc
import os
import selectors
import socket
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import httpx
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


def pytest_configure(config):
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's spare threads spin in each process that imports it
    # No test, nor any process that it starts, may reach the real Bridgewebs. This port is ours, and refuses everyone.
    closed = socket.socket()
    closed.bind(("127.0.0.1", 0))
    config.add_cleanup(closed.close)
    os.environ["TOPBOARD_BRIDGEWEBS_URL"] = f"http://127.0.0.1:{closed.getsockname()[1]}/"
    if not hasattr(config, "workerinput"):
        # Where Python is told to write no bytecode, each process that a test starts would compile Topboard anew.
        for folder in ("core", "server", "workers", "clients"):
            compileall.compile_dir(config.rootpath / folder, quiet=2)
    gc.set_threshold(50_000)  # as the server has it


def pytest_collection_finish():
    gc.collect()
    gc.freeze()  # the modules and the tests last to the end, so the collector need not search them again


@pytest.fixture(scope="session", autouse=True)
def _certificates_read_once():
    """Each httpx client reads every authority's certificate, even for plain HTTP."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("httpx._transports.default.create_ssl_context", cache(httpx.create_ssl_context))
        yield


def _read_by(loop):
    return {key.fd for key in loop._selector.get_map().values() if key.events & selectors.EVENT_READ}


@pytest.fixture(autouse=True)
async def _tidy_loop():
    """Tests share an event loop, since Chromium is tied to one. A test's tasks and threads still end with it."""
    loop = asyncio.get_running_loop()
    earlier, sockets = asyncio.all_tasks(), _read_by(loop)
    loop.set_default_executor(threads := ThreadPoolExecutor())
    yield
    left = asyncio.all_tasks() - earlier - {asyncio.current_task()}
    for task in left:
        task.cancel()
    await asyncio.gather(*left, return_exceptions=True)
    loop.set_default_executor(ThreadPoolExecutor())
    await asyncio.to_thread(threads.shutdown)
    # The loop keeps an open socket alive, so that Python would never warn of it.
    assert not _read_by(loop) - sockets, "the test left a socket or a pipe open"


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


@pytest.fixture(scope="session")
async def _chromium():
    from tests.support.browser import launched

    async with launched() as running:
        yield running


@pytest.fixture
async def browser(_chromium):
    """Each device has its own storage, cache and connections, so tests can share one Chromium."""
    from tests.support.browser import Browser

    async with Browser(_chromium) as started:
        yield started
        assert started.errors == []
