"""`serve` and `worker`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from topboard.errors import InputError


class StoreKind(StrEnum):
    REDIS = "redis"


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "0.0.0.0",
    port: Annotated[int, typer.Option(help="The port; 0 takes any that is free.")] = 8080,
    data: Annotated[Path | None, typer.Option(help="The data folder.")] = None,
    redis: Annotated[str | None, typer.Option(metavar="URL", help="Use this Redis.")] = None,
    store: Annotated[StoreKind | None, typer.Option(help="The kind of store.")] = None,
    workers: Annotated[bool, typer.Option(help="Run a worker too.")] = True,
) -> None:
    """Run the server, and a worker with it."""
    import asyncio
    from urllib.parse import quote

    from platformdirs import user_data_path

    from topboard_server.cli.loop import run
    from topboard_server.data_folder import KEY_VARIABLE, director_key, open_store
    from topboard_server.running import run_server

    if not workers and redis is None:
        raise InputError("--no-workers needs --redis URL, so that workers elsewhere can reach the store.")
    folder = data or user_data_path("topboard", appauthor=False)

    async def main() -> None:
        import os

        key = director_key(folder)
        async with (
            open_store(folder, redis) as (opened, lines),
            run_server(opened, key, host, port, workers=workers) as up,
        ):
            fragment = "" if os.environ.get(KEY_VARIABLE) else f"#key={quote(key)}"
            print(*lines, f"Serving: {up.url}", f"Director: {up.url}/director{fragment}", sep="\n")
            await asyncio.Event().wait()

    run(main())


def worker(redis: Annotated[str, typer.Option(metavar="URL", help="The Redis that the servers use.")]) -> None:
    """Run a worker alone."""
    from topboard_server.cli.loop import run
    from topboard_server.data_folder import open_store
    from topboard_workers.worker import Worker

    async def main() -> None:
        async with open_store(Path(), redis) as (store, lines):
            print(*lines, "Working.", sep="\n")
            await Worker(store).run()

    run(main())


COMMANDS = [serve, worker]
