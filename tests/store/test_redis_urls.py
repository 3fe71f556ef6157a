"""Options in a Redis URL, which may have been written for another program."""

import pytest

from topboard.errors import InputError
from topboard.store.redis_store import RedisStore
from topboard_clients.simulated_event import SimulatedEvent
from topboard_clients.simulator import simulate
from topboard_server.running import run_server


@pytest.mark.parametrize(
    "options",
    ["protocol=3", "protocol=2", "legacy_responses=false&decode_responses=true&encoding=utf-16&socket_timeout=0.0001"],
)
async def test_an_event_is_played_whatever_the_url_says_of_replies(redis, options):
    store = RedisStore(f"{redis.url}/0?client_name=scorer&{options}")
    async with run_server(store, "a-key-for-the-tests") as server:
        assert len(await simulate(server.url, server.key, SimulatedEvent(entrants=4, rounds=2, boards=1))) == 4
        assert "scorer" in [client["name"] for client in redis.client.client_list()]
    await store.close()


@pytest.mark.parametrize(("options", "named"), [("protocl=3", "protocl"), ("protocol=4", "protocol")])
def test_an_option_that_cannot_work_is_refused_at_once(options, named):
    with pytest.raises(InputError, match=f"not a Redis URL.*{named}"):
        RedisStore(f"redis://redis.invalid/0?{options}")
