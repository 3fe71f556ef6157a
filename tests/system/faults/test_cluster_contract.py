"""The stores' contract, on a Cluster of three."""

import pytest

from tests.support.nodes import cluster
from topboard.store.redis_store import RedisStore


@pytest.fixture(scope="module")
def nodes():
    with cluster() as started:
        yield started


@pytest.fixture
async def store(nodes):
    for node in nodes.masters:
        node.client.flushall()
    opened = RedisStore(nodes.url)
    yield opened
    await opened.close()


@pytest.fixture
def each_store(store):
    return store
