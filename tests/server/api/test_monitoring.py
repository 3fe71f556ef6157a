"""Metrics and the log."""

import asyncio
import json
import os
import subprocess
import sys
import time

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.live import bearer, exchange, monrad, raw_socket
from tests.support.processes import started
from topboard.log.held import GiveUpHeld
from topboard.log.protocol import Stamp
from topboard.store.entries import pack_command
from topboard.tournament.event.settings import Describe
from topboard_server.running import run_server

KEY = "k3y/with+odd=signs-0123"
LOGGING = f"""
import logging
from topboard_server.access.keys import Keys
from topboard_server.hosting.logs import configure_logging
from topboard_server.services import Services

configure_logging()
Services(None, key := {KEY!r})
code = Keys(key).code("t", "A12")
print(code)
log = logging.getLogger("topboard.server")
log.warning("no answer from %s for %s", "redis://user:hunter%402@db:6379/0", code, extra={{"shown": key}})
try:
    raise ValueError("Authorization: Bearer other-secret, and " + key)
except ValueError:
    log.exception("failed")
logging.getLogger("uvicorn.error").debug("a frame with another-secret")
"""


async def scrape(url):
    async with httpx.AsyncClient(trust_env=False) as http:
        families = text_string_to_metric_families((await http.get(url)).text)
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


async def test_metrics_count_viewers_refusals_and_delay(server, director, http):
    before = await scrape(f"{server.url}/metrics")
    async with raw_socket(director) as one, raw_socket(director) as two:
        await exchange(one, "{")
        await exchange(two, {"type": "ping"})
        await http.get("codes", headers=bearer("wrong"))
        await director.do(Describe(name="Counted"))
        await director.send(GiveUpHeld(command="none"))
        await director.page("event", lambda page: page["name"] == "Counted")
        await director.do(Describe(name="Again"))
        await director.page("event", lambda page: page["name"] == "Again")
        after = await scrape(f"{server.url}/metrics")
    grown = {name: value - before.get(name, 0) for name, value in after.items()}
    assert grown["topboard_sockets", "viewer"] == 2
    assert grown["topboard_refusals_total", "malformed"] == grown["topboard_refusals_total", "bad_key"] == 1
    assert grown["topboard_verdicts_total", "not_held", "refused"] == 1
    assert grown["topboard_command_delay_seconds_count",] == 3
    assert after["topboard_inbox_commands", director.tournament] == 0


async def test_lag_shows_with_no_worker_and_a_lone_worker_has_metrics(redis, store):
    await store.register("t")
    command = {"type": "create_tournament", "id": "c", "name": "Waiting"}
    await store.append("t", [pack_command(command, Stamp(role="director", at=time.time() - 100))])
    async with run_server(store, KEY, workers=False) as server:
        figures = await scrape(f"{server.url}/metrics")
        assert figures["topboard_inbox_commands", "t"] == 1
        assert figures["topboard_inbox_lag_seconds", "t"] >= 100
        with started("worker", "--redis", redis.url, "--metrics-port", 0, until="Metrics:") as worker:
            async with monrad(server.url, KEY):
                while not (figures := await scrape(worker.lines[-1].split()[1])).get(("topboard_store_up",)):
                    await asyncio.sleep(0.1)
            assert figures["topboard_command_delay_seconds_count",] >= 3
        assert (await scrape(f"{server.url}/metrics")).get(("topboard_inbox_lag_seconds", "t"), 0) == 0


@pytest.mark.parametrize("form", ["text", "json"])
def test_the_log_holds_no_secret(form):
    environment = {**os.environ, "TOPBOARD_LOG_FORMAT": form, "TOPBOARD_LOG_LEVEL": "debug"}
    done = subprocess.run([sys.executable, "-c", LOGGING], env=environment, capture_output=True, text=True, check=True)
    for secret in (KEY, done.stdout.strip()[-10:], "hunter", "other-secret"):
        assert secret not in done.stderr
    assert "no answer from redis://user:[hidden]@db:6379/0 for A12-[hidden]" in done.stderr
    if form == "json":
        warning, error = map(json.loads, done.stderr.splitlines())
        assert (warning["level"], warning["logger"], warning["shown"]) == ("warning", "topboard.server", "[hidden]")
        assert "ValueError" in error["exception"]
