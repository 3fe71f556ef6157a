"""Files that survive a crash, and a lock that does not."""

import os
import secrets
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from topboard.errors import InputError


def write_whole(path: Path, data: bytes) -> None:
    """The file is there whole or not at all, and only its owner can read it."""
    part = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        with open(part, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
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
def try_lock(path: Path) -> Iterator[bool]:
    """Whether the lock was got. It is SQLite's, which works on every system and ends with its process."""
    try:
        lock = sqlite3.connect(path, timeout=0.3, isolation_level=None)
    except sqlite3.Error as error:
        raise InputError(f"Cannot write in {path.parent}: {error}.") from None
    with closing(lock):
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise InputError(f"Cannot lock {path}: {error}.") from None
        yield lock.in_transaction
