"""Running a server, with or without a worker, inside an event loop."""

import asyncio
import errno
import socket
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import uvicorn

from topboard.errors import InputError
from topboard.store.interface import Store
from topboard_server.access.keys import new_key
from topboard_server.access.limits import MAX_BODY_BYTES
from topboard_server.app import create_app
from topboard_server.hosting.addresses import Site
from topboard_server.hosting.backups import Backups
from topboard_server.hosting.data_folder import open_store
from topboard_server.live.protocols import LimitedHttpProtocol
from topboard_server.live.socket_writer import DirectProtocol
from topboard_server.publishing.pairing import Pairing
from topboard_workers.worker import Worker

_BACKLOG = 4096


@dataclass(frozen=True, slots=True)
class Running:
    url: str
    key: str
    store: Store
    site: Site


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals are the command's, which has more to stop than uvicorn."""
        yield


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, OverflowError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            reason = f"Port {port} is in use, perhaps by another Topboard. Stop that, or choose another --port."
            raise InputError(reason) from None
        raise InputError(f"Cannot listen on {host} port {port}: {error}. Choose another --host or --port.") from None
    # Accepted sockets inherit this. Plain asyncio sets it only on a socket that was made with the protocol named.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@asynccontextmanager
async def run_server(
    store: Store,
    key: str,
    host: str = "127.0.0.1",
    port: int = 0,
    *,
    workers: bool = True,
    folder: Path | None = None,
    public_url: str | None = None,
    publish_to: Pairing | None = None,
) -> AsyncIterator[Running]:
    """With a data `folder`, backups are kept in it."""
    listener = _listen(host, port)
    site, backups = Site(host, listener.getsockname()[1], public_url), Backups(folder) if folder else None
    app = create_app(store, key)
    app.state.site, app.state.backups = site, backups
    services, upkeep = app.state.services, app.state.upkeep
    upkeep.backups, app.state.publishers.flag = backups, publish_to
    upkeep.sites.data_folder = folder
    config = uvicorn.Config(
        app,
        http=LimitedHttpProtocol,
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
    worker = Worker(store, clubs=services.clubs, recent=services.recent_commands)
    working = [asyncio.create_task(worker.run())] if workers else []
    jobs = services.channels.inboxes, services.copy_channels, upkeep, app.state.publishers, app.state.bridgewebs
    solvers = app.state.analyst, app.state.play_queue
    working += [asyncio.create_task(job.run()) for job in (*jobs, *solvers)]
    working += [asyncio.create_task(backups.run(store))] if backups else []
    links = asyncio.create_task(app.state.bridgemates.run(site.local_url, key))
    try:
        while not server.started:
            if (await asyncio.wait([serving], timeout=0.01))[0]:
                serving.result()
        yield Running(site.local_url, key, store, site)
    finally:
        links.cancel()  # first, since a link tells the server when it stops
        await asyncio.gather(links, return_exceptions=True)
        server.should_exit = True
        await asyncio.gather(serving, return_exceptions=True)
        for task in working:
            task.cancel()
        await asyncio.gather(*working, return_exceptions=True)
        listener.close()
        await services.pool.close()


@asynccontextmanager
async def scratch_server(host: str = "127.0.0.1", port: int = 0) -> AsyncIterator[Running]:
    """Everything, on data that is thrown away afterwards."""
    with tempfile.TemporaryDirectory(prefix="topboard-") as name:
        folder = Path(name)
        async with open_store(folder) as (store, _), run_server(store, new_key(), host, port, folder=folder) as running:
            yield running
