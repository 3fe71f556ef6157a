"""Files that survive a crash, and a lock that does not."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from topboard.errors import InputError


class DamagedFolderError(InputError):
    def __init__(self, folder: Path, found: str) -> None:
        super().__init__(
            f"The store in {folder} cannot be opened. {found}\n"
            f'If its files are damaged, run: topboard repair --data "{folder}"'
        )


def write_whole(path: Path, data: bytes, mode: int = 0o600) -> None:
    """The file is there whole or not at all. Unless `mode` says otherwise, only its owner can read it."""
    part = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        with open(part, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
    except OSError as error:
        with suppress(OSError):
            part.unlink()
        raise OSError(error.errno, error.strerror, str(path)) from None
    if sys.platform != "win32":
        with suppress(OSError):  # not every file system can sync a folder
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


@contextmanager
def try_lock(path: Path, wait_s: float = 0.3) -> Iterator[bool]:
    """Whether the lock was got. It ends with its process."""
    lock = FileLock(path, timeout=wait_s)
    try:
        with suppress(Timeout):
            lock.acquire()
    except OSError as error:
        raise InputError(f"Cannot write in {path.parent}: {error.strerror}.") from None
    try:
        yield lock.is_locked
    finally:
        lock.release()
