"""Running a server, with or without a worker, inside an event loop."""

import asyncio
import socket
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import uvicorn

from topboard.errors import InputError
from topboard.store.interface import Store
from topboard_server.access import new_key
from topboard_server.app import create_app
from topboard_server.data_folder import open_store
from topboard_server.http import MAX_BODY_BYTES
from topboard_server.outlet import DirectProtocol
from topboard_workers.worker import Worker

_BACKLOG = 4096


@dataclass(frozen=True, slots=True)
class Running:
    url: str
    key: str
    store: Store


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals are the command's, which has more to stop than uvicorn."""
        yield


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on {host} port {port}: {error}. Choose another --host or --port.") from None


@asynccontextmanager
async def run_server(
    store: Store, key: str, host: str = "127.0.0.1", port: int = 0, *, workers: bool = True
) -> AsyncIterator[Running]:
    listener = _listen(host, port)
    config = uvicorn.Config(
        create_app(store, key),
        ws=DirectProtocol,
        ws_per_message_deflate=False,  # frames are built once, for everyone
        ws_max_size=MAX_BODY_BYTES,
        backlog=_BACKLOG,
        lifespan="off",
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=2,
    )
    server = _Uvicorn(config)
    serving = asyncio.create_task(server.serve([listener]))
    working = [asyncio.create_task(Worker(store).run())] if workers else []
    try:
        while not server.started:
            if (await asyncio.wait([serving], timeout=0.01))[0]:
                serving.result()
        shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        yield Running(f"http://{shown}:{listener.getsockname()[1]}", key, store)
    finally:
        server.should_exit = True
        await asyncio.gather(serving, return_exceptions=True)
        for task in working:
            task.cancel()
        await asyncio.gather(*working, return_exceptions=True)
        listener.close()


@asynccontextmanager
async def scratch_server(host: str = "127.0.0.1", port: int = 0) -> AsyncIterator[Running]:
    """Everything, on data that is thrown away afterwards."""
    with tempfile.TemporaryDirectory(prefix="topboard-") as folder:
        async with open_store(Path(folder)) as (store, _), run_server(store, new_key(), host, port) as running:
            yield running
