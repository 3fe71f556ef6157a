"""What a laptop needs. `scripts/check_windows.py` tries the same under Wine."""

import asyncio
import socket
import struct
from contextlib import contextmanager

import pytest

from topboard.store.sqlite_store import SqliteStore
from topboard_server.hosting import awake
from topboard_server.hosting.windows_loop import accept_next


async def test_accepting_goes_on_after_resets_and_ends_with_the_listener():
    loop, failures = asyncio.get_running_loop(), [64] * 30 + [10055]

    async def accept(listener):
        if failures:
            error = OSError("as on Windows")
            error.winerror = failures.pop()
            raise error
        return await loop.sock_accept(listener)

    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()) as client:
        listener.setblocking(False)
        connection, address = await accept_next(accept, listener)
        with connection:
            assert (address, failures, connection.getblocking()) == (client.getsockname(), [], False)
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            client.close()
            with pytest.raises(ConnectionResetError):
                await loop.sock_recv(connection, 1)
            connection.shutdown(socket.SHUT_RDWR)  # a plain socket raises here
    with pytest.raises(OSError, match="Bad file descriptor"):
        await accept_next(accept, listener)


async def test_the_laptop_stays_awake_through_play_and_may_sleep_after_it(tmp_path, monkeypatch):
    changes, loop = asyncio.Queue(), asyncio.get_running_loop()

    @contextmanager
    def presenting(on_fail):
        loop.call_soon_threadsafe(changes.put_nowait, "awake")
        yield
        loop.call_soon_threadsafe(changes.put_nowait, "may sleep")

    monkeypatch.setattr(awake.keep, "presenting", presenting)
    store = SqliteStore(tmp_path / "store.sqlite")
    await store.prepare()
    keeping = asyncio.create_task(awake.keep_awake(store, quiet_s=0.05, look_every_s=0.01))
    assert [await changes.get(), await changes.get()] == ["awake", "may sleep"]
    await store.request_worker("tonight")
    assert await changes.get() == "awake"
    await asyncio.sleep(0.3)
    assert changes.empty()
    keeping.cancel()
    assert await changes.get() == "may sleep"
    await store.close()
