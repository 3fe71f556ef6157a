"""The folder that holds an installation's store, its backups and its director's key."""

import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path

from topboard.errors import InputError
from topboard.store.format import FORMAT, check_format
from topboard.store.interface import DamagedError, Store, StoreError
from topboard.store.mending import verify_logs, verify_records
from topboard.store.sqlite_store import SqliteStore
from topboard_server.access.keys import new_key
from topboard_server.hosting.disk import DamagedFolderError, try_lock, write_whole
from topboard_server.hosting.instance import forget_instance
from topboard_server.hosting.private_redis import find_redis, private_redis, private_url

KEY_VARIABLE = "TOPBOARD_DIRECTOR_KEY"

Kind = Literal["redis", "sqlite"]
SQLITE = "topboard.sqlite"
_NAMES: dict[Kind, str] = {"redis": "a private Redis", "sqlite": "SQLite"}


class FolderInUseError(InputError):
    def __init__(self, folder: Path) -> None:
        super().__init__(f"Another Topboard is using {folder}. Stop it, or give this one a --data of its own.")


def default_folder() -> Path:
    return user_data_path("topboard", appauthor=False)


def director_key(folder: Path) -> str:
    """From the environment, or else from a file that only its owner can read, made on first use."""
    if key := os.environ.get(KEY_VARIABLE):
        return key
    path = folder / "director.key"
    if not path.exists() or not path.read_bytes().strip():
        _mark(folder)
        write_whole(path, f"{new_key()}\n".encode())
    return path.read_text("utf-8-sig", "replace").strip()


def kind_held(folder: Path) -> Kind | None:
    """The kind of store that is in the folder. One of a later format is refused."""
    _check_format(folder)
    sqlite, redis = (folder / SQLITE).exists(), (folder / "redis" / "appendonlydir").exists()
    if sqlite and redis:
        raise InputError(f"{folder} holds two stores, {SQLITE} and the folder redis. Move one of them away.")
    return "sqlite" if sqlite else "redis" if redis else None


@asynccontextmanager
async def open_store(
    folder: Path | None, redis_url: str | None = None, kind: Kind | None = None, *, beside: bool = False
) -> AsyncIterator[tuple[Store, list[str]]]:
    """The store, with lines for the user: which it is and why, and any warnings.

    A folder's own store serves one Topboard at a time. With `beside`, that Topboard's store is joined.
    """
    if redis_url and kind == "sqlite":
        raise InputError("--redis and --store sqlite ask for different stores. Give one of them.")
    alone = False
    async with AsyncExitStack() as stack:
        if redis_url:
            store, lines = _redis(redis_url), [f"Store: the Redis at {_shown(redis_url)}"]
            if folder and (held := kind_held(folder)):
                lines.append(f"Note: the tournaments that {folder} holds in {_NAMES[held]} are not in use.")
        else:
            folder = folder or default_folder()
            _mark(folder)
            alone = stack.enter_context(try_lock(folder / "lock"))
            if alone:
                forget_instance(folder)
            held = kind_held(folder)
            if not alone and not (beside and held):
                raise FolderInUseError(folder)
            kind, why = _choose(folder, kind, held, running=not alone)
            if kind == "sqlite":
                if held and not (folder / SQLITE).stat().st_size and any(folder.glob("backups/*")):
                    raise DamagedFolderError(folder, f"{SQLITE} is empty.")
                store = SqliteStore(folder / SQLITE)
            elif alone:
                store = _redis(await stack.enter_async_context(private_redis(folder / "redis")))
            else:
                store = _redis(private_url(folder / "redis"))
            lines = [f"Store: {_NAMES[kind]} in {folder} ({why})"]
            if not held and any(folder.glob("backups/*")):
                lines.append("Note: this store is new and empty, yet the folder has backups. Is --redis URL missing?")
        stack.push_async_callback(store.close)
        try:
            lines += [f"Warning: {warning}" for warning in await store.warnings()]
            if alone:
                await store.verify()
            await store.prepare()
            if alone:  # those in play, and the latest: reading a whole year's would keep the room waiting
                await verify_logs(store, {*await store.workers_requested(), *(await store.tournaments())[-3:]})
                await verify_records(store)
        except DamagedError as error:
            raise DamagedFolderError(folder or default_folder(), error.found) from None
        except StoreError as error:
            raise InputError(f"The store cannot be reached. {error}") from None
        yield store, lines


def _choose(folder: Path, asked: Kind | None, held: Kind | None, *, running: bool) -> tuple[Kind, str]:
    if asked and held and asked != held:
        raise InputError(
            f"{folder} keeps its tournaments in {_NAMES[held]}, and --store {asked} would hide them. "
            "To move them, run `topboard backup`, and `topboard restore` with another --data."
        )
    if (kind := held or asked) is None:
        return ("redis", "Redis is installed") if find_redis() else ("sqlite", "no Redis 7 or later is installed")
    if kind == "redis" and not running and not find_redis():
        way_out = (
            f"{folder} keeps its tournaments in Redis, so install it" if held else "Install it, or use --store sqlite"
        )
        raise InputError(f"Neither redis-server nor valkey-server, version 7 or later, is on PATH. {way_out}.")
    return kind, "as before" if held else "as asked"


def _redis(url: str) -> Store:
    from topboard.store.redis_store import RedisStore  # slow to import, and SQLite has no use for it

    return RedisStore(url)


def _shown(url: str) -> str:
    from topboard.store.redis_client import without_secrets

    return without_secrets(url)


def _check_format(folder: Path) -> None:
    if (path := folder / "format").is_file():
        text = path.read_bytes().strip()
        if not (text.isdigit() and len(text) < 10):
            raise InputError(f"{path} should hold the number of the data folder's format. Is this Topboard's folder?")
        check_format(int(text), f"The data folder {folder}")


def _mark(folder: Path) -> None:
    _check_format(folder)
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, and --data needs a folder.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    mark, path = f"{FORMAT}\n".encode(), folder / "format"
    if not path.exists() or path.read_bytes() != mark:  # so that an earlier release refuses what this one stores
        write_whole(path, mark)
