import logging

import httpx
import pytest

from tests.support.live import monrad


@pytest.fixture
async def director(server):
    async with monrad(server.url, server.key) as connected:
        yield connected


@pytest.fixture
async def http(server, director):
    """A client whose relative paths are below the director's tournament."""

    class Client(httpx.AsyncClient):
        def build_request(self, method, url, **options):
            below = "" if url.startswith("/") else f"/api/v1/tournaments/{director.tournament}/"
            return super().build_request(method, server.url + below + url, **options)

    async with Client(trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture
async def keys(server, director):
    codes = await director.ask("codes")
    return {"viewer": "", "projector": codes["projector"], "table": codes["tables"]["1"], "director": server.key}


@pytest.fixture
def no_faults(caplog):
    """Servers and workers log whatever they did not expect, and go on."""
    yield
    faults = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not faults, "\n".join(map(caplog.handler.format, faults[:3]))
