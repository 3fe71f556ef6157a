"""`start`: `serve` for somebody who sits at the laptop."""

import time
from pathlib import Path
from typing import Annotated

import typer

from topboard import __version__
from topboard.errors import InputError
from topboard_server.cli.stores import DataOption

PORTS = range(8080, 8090)
_OTHER_STARTS_S = 90  # a double click that is repeated finds the first start still checking its store
_KEEP_OPEN = """Topboard is running. Keep this window open, and close it to stop Topboard.
Topboard kjører. La dette vinduet stå åpent, og lukk det for å stoppe Topboard."""


def start(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "0.0.0.0",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The port; by default 8080, or the one of last time.")
    ] = None,
    data: DataOption = None,
) -> None:
    """Run the server, open the director's page, and keep this computer awake. If it is running, just open the page."""
    from topboard_server.cli.loop import run
    from topboard_server.hosting.data_folder import FolderInUseError, default_folder

    folder, give_up = data or default_folder(), time.monotonic() + _OTHER_STARTS_S
    while True:
        try:
            # A click in a Windows console halts whatever writes to it, so the log must go elsewhere.
            return run(_serve(folder, host, port), log_file=folder / "topboard.log")
        except FolderInUseError:
            if _open_running(folder):
                return None
            if time.monotonic() > give_up:
                raise


async def _serve(folder: Path, host: str, port: int | None) -> None:
    import threading
    import webbrowser

    from topboard_server.cli.banner import director_line, director_link, serving_lines
    from topboard_server.hosting.awake import keep_awake
    from topboard_server.hosting.data_folder import director_key, open_store
    from topboard_server.hosting.instance import announced, usual_port
    from topboard_server.running import run_server

    async with open_store(folder) as (store, lines):
        if port is None:
            port, warning = usual_port(folder, host, PORTS)
            lines += [warning] if warning else []
        key = director_key(folder)
        async with run_server(store, key, host, port, folder=folder) as server:
            with announced(folder, server.url):
                print(*lines, *serving_lines(server, folder), director_line(server.url, key), _KEEP_OPEN, sep="\n")
                # With some browsers, this returns only when the browser is closed.
                threading.Thread(target=webbrowser.open, args=(director_link(server.url, key),), daemon=True).start()
                await keep_awake(store)


def _open_running(folder: Path) -> bool:
    """False if the folder's Topboard is not serving yet."""
    import webbrowser

    from topboard_server.cli.banner import director_line, director_link
    from topboard_server.hosting.data_folder import director_key
    from topboard_server.hosting.instance import running_instance

    if (running := running_instance(folder)) is None:
        return False
    if running.version != __version__:
        raise InputError(f"Topboard {running.version} is running. Close its window, and start this one again.")
    key = director_key(folder)
    print("Topboard is already running.", director_line(running.url, key), sep="\n")
    webbrowser.open(director_link(running.url, key))
    return True
