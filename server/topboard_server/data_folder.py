"""The folder that holds an installation's store and its director's key."""

import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from topboard.errors import InputError
from topboard.store.interface import Store, StoreError
from topboard.store.redis_store import RedisStore
from topboard_server.access import new_key
from topboard_server.private_redis import private_redis

KEY_VARIABLE = "TOPBOARD_DIRECTOR_KEY"


def director_key(folder: Path) -> str:
    """From the environment, or else from a file that only its owner can read, made on first use."""
    if key := os.environ.get(KEY_VARIABLE):
        return key
    path = folder / "director.key"
    if not path.exists() or not path.read_text().strip():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
            file.write(new_key() + "\n")
            file.flush()
            os.fsync(file.fileno())
    return path.read_text().strip()


@asynccontextmanager
async def open_store(folder: Path, redis_url: str | None = None) -> AsyncIterator[tuple[Store, list[str]]]:
    """The store, with lines for the user: which store it is, and any warnings."""
    async with AsyncExitStack() as stack:
        store = RedisStore(redis_url or await stack.enter_async_context(private_redis(folder / "redis")))
        stack.push_async_callback(store.close)
        try:
            warnings = [f"Warning: {warning}" for warning in await store.warnings()]
        except StoreError as error:
            raise InputError(f"The store cannot be reached. {error}") from None
        yield store, ["Store: the Redis given" if redis_url else f"Store: a private Redis in {folder}", *warnings]
