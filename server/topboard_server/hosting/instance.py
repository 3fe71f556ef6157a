"""What a server notes in its data folder, so that a second start finds it and the next start keeps its port."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from topboard import __version__
from topboard_server.hosting.addresses import first_free_port
from topboard_server.hosting.disk import write_whole

_FILE = "running.json"


@dataclass(frozen=True, slots=True)
class Instance:
    url: str
    version: str


@contextmanager
def announced(folder: Path, url: str) -> Iterator[None]:
    with suppress(OSError):  # a full disk must not keep a server from starting
        write_whole(folder / _FILE, json.dumps(asdict(Instance(url, __version__))).encode())
    try:
        yield
    finally:
        forget_instance(folder)


def forget_instance(folder: Path) -> None:
    """For whoever takes the folder's lock, since a crash leaves the note behind."""
    (folder / _FILE).unlink(missing_ok=True)


def running_instance(folder: Path) -> Instance | None:
    """To be believed only while another process holds the folder's lock."""
    try:
        note = json.loads((folder / _FILE).read_bytes())
    except FileNotFoundError:
        return None
    return Instance(note["url"], note["version"])


def usual_port(folder: Path, host: str, ports: range) -> tuple[int, str | None]:
    """The one of last time, if it is free, and else a warning. Cards and unsent results are tied to the address."""
    path = folder / "port"
    before = next((port for port in ports if path.exists() and path.read_bytes().strip() == b"%d" % port), ports[0])
    port = first_free_port(host, [before, *ports])
    if port == before:
        return port, None
    write_whole(path, b"%d\n" % port)
    return port, f"Warning: another program has port {before}, so table cards that were printed for it will not work."
