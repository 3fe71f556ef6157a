"""A real server with few open files, and a client that takes them all."""

import asyncio
import resource
from contextlib import AsyncExitStack, suppress

import pytest
from websockets.exceptions import WebSocketException

from tests.conftest import KEY
from tests.support.live import monrad, raw_socket
from tests.support.processes import free_port, started
from tests.support.room import FOUR_SPADES
from topboard_clients import Table


@pytest.mark.parametrize("kind", ["nothing", "half a request", "a handshake"])
async def test_520_silent_connections_lock_nobody_out(tmp_path, kind):
    async def fall_silent():
        if kind == "a handshake":
            await crowd.enter_async_context(raw_socket(director, close_timeout=0))
            return
        _, writer = await asyncio.open_connection("127.0.0.1", port)
        crowd.callback(writer.close)
        if kind == "half a request":
            writer.write(b"POST /api/v1/qr HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n")

    url, log = f"http://127.0.0.1:{(port := free_port())}", tmp_path / "log"
    with (
        log.open("w") as errors,
        started(
            *("serve", "--host", "127.0.0.1", "--port", port, "--data", tmp_path),
            until="Director",
            env={"TOPBOARD_DIRECTOR_KEY": KEY},
            stderr=errors,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (512, 512)),
        ),
    ):
        async with monrad(url, KEY) as director, AsyncExitStack() as crowd:
            for _ in range(520):
                with suppress(OSError, WebSocketException):
                    await fall_silent()
            async with Table(url, director.tournament, (await director.codes())["1"]) as table:
                assert (await table.submit(1, 1, FOUR_SPADES)).status == "accepted"
    assert "short of connections, so idle ones are being closed: 127.0.0.1 holds" in log.read_text()
