"""The note that a server leaves in its data folder, by which a second start finds it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from topboard import __version__
from topboard_server.hosting.disk import write_whole

_FILE = "running.json"


@dataclass(frozen=True, slots=True)
class Instance:
    url: str
    version: str


@contextmanager
def announced(folder: Path, url: str) -> Iterator[None]:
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
