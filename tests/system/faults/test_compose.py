"""compose.yaml's commands, health checks and proxy, run as processes on loopback."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from tests.support.live import monrad, raw_socket
from tests.support.processes import TOPBOARD, free_port
from tests.system.faults.event import Event
from topboard.store.redis_store import RedisStore
from topboard_server.hosting.private_redis import find_redis

ROOT = Path(__file__).parents[3]
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
KEY, PASSWORD = "a-key-for-the-compose-test", "letters4nd"


def words(service, field, port, folder):
    """A service's command or health check, with this machine's places for the container's."""
    text = (ROOT / "compose.yaml").read_text("utf-8")
    found = re.search(rf"^  {service}:$.*?^ +{field}: (\[.*?\])$", text, re.MULTILINE | re.DOTALL)[1]
    places = {"0.0.0.0": "127.0.0.1", "8080": port, "6379": port, "/data": folder, "${REDIS_PASSWORD}": PASSWORD}
    pattern = "|".join(map(re.escape, places))
    return [re.sub(pattern, lambda old: str(places[old[0]]), word) for word in json.loads(found)]


def proxy_config(folder, port, servers):
    text = (ROOT / "deploy" / "nginx.conf").read_text("utf-8").replace("/tmp/", f"{folder}/")
    listed = "".join(f"server 127.0.0.1:{each};" for each in servers)
    text = re.sub(r"resolver .*;", f"upstream servers {{ {listed} }}", text).replace("server:8080", "servers")
    (folder / "nginx.conf").write_text(text.replace("listen 8080", f"listen 127.0.0.1:{port}"), "utf-8")
    return folder / "nginx.conf"


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
async def test_an_event_is_played_through_the_proxy_while_a_server_and_a_worker_die(tmp_path):
    redis, proxy, servers, workers = free_port(), free_port(), [free_port(), free_port()], [free_port(), free_port()]
    url, redis_url = f"http://127.0.0.1:{proxy}", f"redis://:{PASSWORD}@127.0.0.1:{redis}"
    env = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")} | {
        "TOPBOARD_REDIS": redis_url,
        "TOPBOARD_DIRECTOR_KEY": KEY,
        "TOPBOARD_PUBLIC_URL": "",
        "TOPBOARD_LOG_FORMAT": "json",
        "FORWARDED_ALLOW_IPS": "*",
        "REDISCLI_AUTH": PASSWORD,
    }

    def start(*command):
        process = subprocess.Popen(command, env=env, cwd=tmp_path, stdout=subprocess.DEVNULL)
        stack.callback(lambda: (process.kill(), process.wait()))
        return process

    def healthy(service, port):
        program, *rest = words(service, "test", port, tmp_path)[1:]
        command = [sys.executable if program == "python" else program, *rest]
        return subprocess.run(command, env=env, capture_output=True, check=False).returncode == 0

    async def until_healthy(service, ports):
        async with asyncio.timeout(90):
            while not all(healthy(service, port) for port in ports):
                await asyncio.sleep(0.3)

    with ExitStack() as stack:
        start(
            find_redis(), *words("redis", "command", redis, tmp_path)[1:], "--bind", "127.0.0.1", "--port", str(redis)
        )
        await until_healthy("redis", [redis])
        serving = [start(*TOPBOARD, *words("server", "command", port, tmp_path / "data")) for port in servers]
        working = [start(*TOPBOARD, *words("worker", "command", port, tmp_path)) for port in workers]
        await until_healthy("server", servers)
        await until_healthy("worker", workers)
        config = proxy_config(tmp_path, proxy, servers)
        start(NGINX, "-e", "stderr", "-c", config, "-g", "daemon off; master_process off;")
        await until_healthy("server", [proxy])

        async with httpx.AsyncClient(trust_env=False) as http:
            assert (await http.get(f"{url}/metrics")).status_code == 404
            assert (await http.get(f"{url}/table")).status_code == 200
        async with monrad(url, KEY) as director, raw_socket(director, origin=url) as socket:
            await socket.send('{"type": "ping"}')
            assert json.loads(await socket.recv())["type"] == "pong"  # a browser's origin survives the proxy

        store, event = RedisStore(redis_url), Event(url, KEY, "compose", board_s=0.05)
        assert await store.warnings() == []

        async def read_log(tournament):
            return [entry.facts for entry in await store.read_log(tournament, 0)]

        playing = asyncio.create_task(event.play(read_log))
        while len(event.acknowledged) < 15 and not playing.done():
            await asyncio.sleep(0.02)
        serving[0].kill()
        working[0].kill()
        await playing
        await store.close()
        assert (healthy("server", servers[0]), healthy("worker", workers[0])) == (False, False)
