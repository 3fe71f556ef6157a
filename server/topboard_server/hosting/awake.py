"""Keeping a laptop and its screen awake during play. Nobody touches it then, and it may be driving the projector."""

import asyncio
import logging
import threading
import time
from contextlib import suppress

from wakepy import ActivationResult, keep

from topboard.store.interface import Store, StoreError

log = logging.getLogger("topboard.server")


async def keep_awake(store: Store, *, quiet_s: float = 5400.0, look_every_s: float = 20.0) -> None:
    """From the start, until no event has had a worker for `quiet_s`; and again as soon as one has."""
    while True:
        release = threading.Event()
        threading.Thread(target=_hold, args=(release,), name="keep awake").start()
        try:
            last_play = time.monotonic()
            while time.monotonic() - last_play < quiet_s:
                await asyncio.sleep(look_every_s)
                if await _in_play(store):
                    last_play = time.monotonic()
        finally:
            release.set()
        while not await _in_play(store):
            await asyncio.sleep(look_every_s)


async def _in_play(store: Store) -> bool:
    with suppress(StoreError):
        return bool(await store.workers_requested())
    return True


def _hold(release: threading.Event) -> None:
    """In a thread, since wakepy blocks while it asks the system, and must let go from the thread that asked."""
    with keep.presenting(on_fail=_warn):
        release.wait()


def _warn(result: ActivationResult) -> None:
    log.warning("This computer cannot be kept awake, so turn its sleep off during play. %s", result.get_failure_text())
