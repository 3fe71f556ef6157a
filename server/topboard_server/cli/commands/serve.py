"""`serve` and `worker`."""

import os
from contextlib import nullcontext
from typing import Annotated

import typer

from topboard.errors import InputError
from topboard_server.cli.stores import REDIS_VARIABLE, DataOption, RedisOption, StoreOption, kind_of


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "0.0.0.0",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 takes any that is free.")] = 8080,
    data: DataOption = None,
    redis: RedisOption = None,
    store: StoreOption = None,
    workers: Annotated[bool, typer.Option(help="Run a worker too.")] = True,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", envvar="TOPBOARD_PUBLIC_URL", help="The address that tablets use, behind a proxy."),
    ] = None,
    publish_to: Annotated[
        str | None,
        typer.Option(metavar="URL", help="A public Topboard to publish to, with the key in TOPBOARD_PUBLISH_KEY."),
    ] = None,
) -> None:
    """Run the server, and a worker with it."""
    import asyncio

    from topboard_server.cli.banner import director_line, serving_lines
    from topboard_server.cli.loop import run
    from topboard_server.hosting.addresses import checked_public_url
    from topboard_server.hosting.data_folder import default_folder, director_key, open_store
    from topboard_server.hosting.instance import announced
    from topboard_server.publishing.pairing import PUBLISH_KEY_VARIABLE, pairing_from_flag
    from topboard_server.running import run_server

    if not workers and not redis:
        raise InputError("--no-workers needs --redis URL, so that workers elsewhere can reach the store.")
    folder = data or default_folder()
    public = checked_public_url(public_url) if public_url else None
    pairing = None if publish_to is None else pairing_from_flag(publish_to, os.environ.get(PUBLISH_KEY_VARIABLE, ""))

    async def main() -> None:
        async with open_store(folder, redis, kind_of(store)) as (opened, lines):
            key = director_key(folder)
            async with run_server(
                opened, key, host, port, workers=workers, folder=folder, public_url=public, publish_to=pairing
            ) as up:
                with nullcontext() if redis else announced(folder, up.url):
                    print(*lines, *serving_lines(up, folder), sep="\n")
                    if pairing:
                        print(f"Publishing to: {pairing.origin}")
                    print(director_line(public or up.url, key))
                    await asyncio.Event().wait()

    run(main())


def worker(
    redis: Annotated[str, typer.Option(metavar="URL", envvar=REDIS_VARIABLE, help="The Redis that the servers use.")],
    lease: Annotated[
        float, typer.Option(min=0.1, max=600, metavar="SECONDS", help="How long others wait for a silent worker.")
    ] = 3.0,
    metrics_port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Serve /metrics on this port; 0 takes any that is free.")
    ] = None,
    metrics_host: Annotated[str, typer.Option(help="The address for /metrics.")] = "127.0.0.1",
) -> None:
    """Run a worker alone."""
    from topboard_server.cli.loop import run
    from topboard_server.hosting.data_folder import open_store
    from topboard_workers.metrics import serve_metrics
    from topboard_workers.worker import Worker

    if not redis:
        raise InputError("--redis needs a URL, such as redis://localhost:6379.")

    async def main() -> None:
        async with open_store(None, redis) as (store, lines), serve_metrics(store, metrics_host, metrics_port) as port:
            lines += [] if port is None else [f"Metrics: http://{metrics_host}:{port}/metrics"]
            print(*lines, "Working.", sep="\n")
            await Worker(store, lease_s=lease).run()

    run(main())
